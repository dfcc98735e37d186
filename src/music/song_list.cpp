#include "music/song_list.hpp"

#include <algorithm>
#include <utility>

namespace sori {

SongList::SongList() {
  versions_.push_back(std::make_unique<Songs>(1, std::make_shared<Song>()));
  current_ = versions_.back().get();
}

void SongList::add(Frame from, Voice voice, TempoMap tempo, Frame keep_from) {
  const auto added = std::make_shared<Song>();
  added->from = from;
  added->voice = voice;
  added->tempo = std::move(tempo);

  const std::scoped_lock lock(mutex_);
  auto songs = std::make_unique<Songs>();
  for (const std::shared_ptr<const Song>& song : *versions_.back()) {
    if (song->from >= from) break;
    if (song->from <= keep_from) songs->clear();
    songs->push_back(song);
  }
  songs->push_back(added);
  versions_.push_back(std::move(songs));
  current_ = versions_.back().get();
  // A reader counts itself before it looks, so one that is not counted yet will find the new list.
  if (readers_ == 0) versions_.erase(versions_.begin(), versions_.end() - 1);
}

Frame SongList::View::switch_after(Frame frame) const {
  const auto next = std::ranges::find_if(*songs_, [&](const auto& song) { return song->from > frame; });
  return next == songs_->end() ? kNever : (*next)->from;
}

}  // namespace sori
