#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "engine/banks/reload.hpp"
#include "sori/host_clock.hpp"

namespace sori {

/// Reloads banks and their audio files when they change on disk. It polls, since that works on every system, on
/// network drives, and with editors that save by renaming.
class BankWatch {
 public:
  explicit BankWatch(Engine& engine) : engine_(engine) {}

  /// Returns the number that remove() takes, which is never 0.
  std::uint64_t add(LiveBank bank);
  /// Stops watching, and returns what the bank has in the engine by now.
  std::optional<Bank> remove(std::uint64_t number);

 private:
  class File {
   public:
    explicit File(const std::string& path);
    /// True once for each change, when the file has then stayed the same from one call to the next.
    bool has_changed();

   private:
    using Stamp = std::pair<std::int64_t, std::uintmax_t>;
    Stamp stamp() const;

    std::filesystem::path path_;
    Stamp taken_;
    Stamp seen_;
  };

  struct Watched {
    LiveBank bank;
    File text;
    std::map<std::string, File> audio;
    std::map<std::string, File> effect_files;
    /// Why the file as it stands was refused.
    std::string refusal;
  };

  static void list_audio(Watched& watched);
  void poll(Watched& watched, bool retry);
  void tell(const std::string& path, const Result<>& outcome);
  HostTime poll_all();

  Engine& engine_;
  // A reload may log, and the log callback may load or unload a bank.
  std::recursive_mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<Watched>> banks_;
  std::uint64_t added_ = 0;
  int round_ = 0;
  std::unique_ptr<Repeater> thread_;
};

}  // namespace sori
