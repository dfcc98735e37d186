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
  append(added, keep_from);
}

std::shared_ptr<Song> SongList::offer(Voice voice, TempoMap tempo, Frame keep_from) {
  auto added = std::make_shared<Song>();
  added->from = kNever;
  added->offered = true;
  added->voice = voice;
  added->tempo = std::move(tempo);
  append(added, keep_from);
  return added;
}

void SongList::append(std::shared_ptr<const Song> added, Frame keep_from) {
  const std::scoped_lock lock(mutex_);
  Frame oldest = kNow;
  for (const std::shared_ptr<const Song>& song : *versions_.back()) {
    if (!song->offered && song->from <= keep_from) oldest = std::max(oldest, song->from.load());
  }
  auto songs = std::make_unique<Songs>();
  for (const std::shared_ptr<const Song>& song : *versions_.back()) {
    if (song->offered || (song->from >= oldest && song->from < added->from)) songs->push_back(song);
  }
  songs->push_back(std::move(added));
  versions_.push_back(std::move(songs));
  current_ = versions_.back().get();
  // A reader counts itself before it looks, so one that is not counted yet will find the new list.
  if (readers_ == 0) versions_.erase(versions_.begin(), versions_.end() - 1);
}

Frame SongList::View::switch_after(Frame frame) const {
  Frame next = kNever;
  for (const std::shared_ptr<const Song>& song : *songs_) {
    if (const Frame from = song->from; from > frame) next = std::min(next, from);
  }
  return next;
}

}  // namespace sori
