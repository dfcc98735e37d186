#include "sori/save_file.hpp"

#include "base/text.hpp"
#include "codec/files/output_file.hpp"

namespace sori {

Result<> save_file(std::string_view path, std::string_view bytes) {
  auto draft = FileDraft::open(path);
  if (!draft) return fail(draft.error());
  return draft->write(bytes).and_then([&] { return draft->commit(); });
}

Result<FileDraft> FileDraft::open(std::string_view path) {
  FileDraft draft;
  draft.path_ = path;
  draft.file_ = std::make_shared<codec::OutputFile>();
  return draft.named(draft.file_->open(path)).map([&] { return draft; });
}

Result<> FileDraft::write(std::string_view bytes) {
  file_->write(bytes);
  file_->flush();
  return named(file_->status());
}

Result<> FileDraft::commit() { return named(file_->commit()); }

Result<> FileDraft::named(const Result<>& result) const {
  return result ? result : fail_in(path_, result.error().message);
}

}  // namespace sori
