#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "mixer/music/piece.hpp"
#include "mixer/voices/voices.hpp"

namespace sori {

/// Changes the music, on the audio thread. Only here is it known where the music is on a given frame, whatever loads,
/// pauses, seeks and changes of pitch came before, so this is where a request waits and where its frame is chosen.
class Conductor {
 public:
  explicit Conductor(Voices& voices);

  /// Takes in a piece as soon as it arrives. Unless it is a sequel, it then waits for its kConduct order.
  void receive(MusicPiece& piece);
  /// Sees every order first. True if the voices are not to get it.
  bool obey(const Order& order);
  /// After the orders of a frame: makes the changes that are due, and plans the others.
  void conduct();
  /// When conduct() must next be called, if no order or block comes first.
  Frame next_frame() const { return next_frame_; }

 private:
  using Stage = MusicPiece::Stage;

  // conductor.cpp: which piece has which role.
  MusicPiece* find(std::uint32_t serial) const;
  Playback* lead_of(const MusicPiece* piece) const;
  bool is_pushed(const MusicPiece* piece) const;
  MusicPiece* sequel_of(const MusicPiece& piece) const;
  void request(MusicPiece& piece);
  MusicPiece* pop(MusicPiece& order);
  void push(MusicPiece* piece);
  void set_aside(MusicPiece& piece);
  void dismiss(MusicPiece& piece);
  void drop_waiting_under(Target group);
  void forget_goals();
  void sweep();
  void hand_on_push(MusicPiece& piece);
  bool is_spent(const MusicPiece& piece) const;
  Frame plan(MusicPiece& piece);
  bool try_start(MusicPiece& piece, Frame due);

  // conductor_timing.cpp: when a change comes.
  bool is_ready(MusicPiece& piece);
  Frame frame_for(MusicPiece& piece);
  void find_goal(MusicPiece& piece, const Playback& lead) const;
  bool crossfades_from_sequel(Frame due);
  bool is_join(const MusicPiece& piece) const;
  bool needs_overlap(const MusicPiece& piece) const;
  bool can_return_early(const MusicPiece& piece) const;
  Frame head_start(const MusicPiece& piece) const;
  Frame frames_left(const Playback& voice) const;
  Frame fade_out_left(const Playback& voice) const;

  // conductor_changes.cpp: what it does to the voices.
  void hush(Frame due);
  void change_to(MusicPiece& piece, Frame due);
  Frame hurry_fades(Frame fade);
  void leave(MusicPiece& piece, MusicPiece::Change change, bool cut);
  void cue(MusicPiece& piece, Frame early);
  void enter(MusicPiece& piece, const MusicPiece::Change& change, Frame fade_out);
  void overlap(MusicPiece& piece);
  void tell(Playback& voice, Verb verb, Frame fade = 0, double value = 0);
  void set_curved(Playback& voice, bool curved);
  void move_envelope(Playback& voice, float level, Frame frames);
  static bool is_finish(const Playback& voice, double place) {
    return place >= static_cast<double>(voice.head.path.finish(voice.frames()));
  }
  /// The lead comes last, since the others end with it.
  template <class Visit>
  void for_each_voice(MusicPiece& piece, Visit&& visit) {
    std::for_each(piece.parts.rbegin(), piece.parts.rend(), [&](auto& part) {
      if (Playback* const voice = voices_.find(part.voice)) visit(*voice, part);
    });
  }

  Voices& voices_;
  MusicPiece* first_ = nullptr;
  /// It stays after its last frame, so that a sequel which comes late can still follow it.
  MusicPiece* current_ = nullptr;
  MusicPiece* request_ = nullptr;
  /// Null stands for silence.
  std::vector<MusicPiece*> pushed_;
  Frame next_frame_ = kNever;
};

}  // namespace sori
