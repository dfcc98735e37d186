#include "stage/editors/file_flow.hpp"

#include <utility>

#include "stage/units/paths.hpp"

namespace sori::stage {

void FileFlow::start_new() {
  when_safe([this] { document_.clear(); });
}

void FileFlow::open() {
  when_safe([this] {
    pick({.title = "Open",
          .extensions = {document_.extension()},
          .start = document_.path(),
          .use = [this](const std::string& path) { return document_.open(path); }});
  });
}

FileFlow::Pick FileFlow::saving(Then then) {
  return {.title = "Save as",
          .extensions = {document_.extension()},
          .start = suggestion(document_.path(), document_.extension()),
          .use = [this](const std::string& path) { return document_.save(path); },
          .would_replace = [this](const std::string& path) { return document_.would_replace(path); },
          .then = std::move(then)};
}

void FileFlow::save(Then then) {
  const std::string path = document_.path();
  if (path.empty() || is_installed(path)) return save_as(std::move(then));
  attempt(saving(std::move(then)), path);
}

void FileFlow::save_as(Then then) { pick(saving(std::move(then))); }

void FileFlow::when_safe(Then then) {
  if (!document_.unsaved()) return then();
  while (is_asking()) cancel();
  when_safe_ = std::move(then);
}

void FileFlow::pick(Pick request) { picking_ = std::move(request); }

void FileFlow::report(const Result<>& outcome) {
  if (!outcome) error_ = outcome.error().message;
}

void FileFlow::answer_save() { save(std::exchange(when_safe_, {})); }

void FileFlow::answer_discard() { std::exchange(when_safe_, {})(); }

void FileFlow::answer_path(const std::string& path) {
  const Pick request = *picking_;
  const bool needs_extension = request.would_replace && !native_path(path).has_extension();
  attempt(request, real_path(needs_extension ? path + request.extensions.front() : path));
}

void FileFlow::attempt(const Pick& request, const std::string& path) {
  if (request.would_replace) {
    if (is_installed(path)) return report(fail(path + ": this folder holds the stage's own samples. Choose another."));
    replacing_ = request.would_replace(path);
  }
  if (replacing_.empty()) return complete(request, path);
  replace_ = [this, request, path] { complete(request, path); };
}

void FileFlow::answer_replace() {
  replacing_.clear();
  std::exchange(replace_, {})();
}

void FileFlow::complete(const Pick& request, const std::string& path) {
  if (const Result<> outcome = request.use(path); !outcome) return report(outcome);
  picking_.reset();
  if (request.then) request.then();
}

void FileFlow::cancel() {
  if (error_) {
    error_.reset();
  } else if (!replacing_.empty()) {
    replacing_.clear();
  } else if (picking_) {
    picking_.reset();
  } else {
    when_safe_ = {};
  }
}

bool FileFlow::is_installed(const std::string& path) const { return is_within(path, installed_folder_); }

std::string FileFlow::suggestion(const std::string& path, const std::string& extension) const {
  if (path.empty()) return real_path("untitled" + extension);
  return is_installed(path) ? real_path(file_name(path)) : path;
}

}  // namespace sori::stage
