#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "editor_files.hpp"
#include "stage/editors/file_flow.hpp"
#include "stage/editors/pattern_document.hpp"
#include "stage/editors/unit_document.hpp"

namespace sori::stage {
namespace {

using enum UnitState;
using testing::ElementsAre;
using testing::EndsWith;

TEST(PatternDocument, UndoAndRedoVisitEveryVersion) {
  EXPECT_TRUE(rc::check([](const std::vector<std::uint8_t>& edits) {
    PatternDocument document;
    std::vector<Pattern> versions{document.content()};
    for (const std::uint8_t edit : edits) {
      document.select(edit % 7);
      if (edit % 3 == 0) RC_ASSERT(document.add({static_cast<float>(edit), 0}).has_value());
      if (edit % 3 == 1) document.move_selected({0, static_cast<float>(edit)});
      if (edit % 3 == 2) document.remove_selected();
      document.end_step();
      if (document.content() != versions.back()) versions.push_back(document.content());
    }
    for (std::size_t i = versions.size() - 1; i > 0; --i) {
      document.undo();
      RC_ASSERT(document.content() == versions[i - 1]);
    }
    RC_ASSERT(!document.can_undo() && !document.unsaved());
    for (std::size_t i = 1; i < versions.size(); ++i) {
      document.redo();
      RC_ASSERT(document.content() == versions[i]);
    }
  }));
}

class Flow : public EditorFiles {
 protected:
  Flow() {
    EXPECT_TRUE(document.open(real_path(dir.write("a.usp", "0\n"))));
    EXPECT_TRUE(document.add({1, 2}));
  }

  PatternDocument document;
  FileFlow flow{document, dir / "installed"};
  bool left = false;
};

TEST_F(Flow, LeavesOnlyOnceTheWorkIsSavedOrDiscarded) {
  flow.when_safe([&] { left = true; });
  flow.cancel();
  EXPECT_FALSE(left || flow.is_asking());
  flow.when_safe([&] { left = true; });
  flow.answer_save();
  EXPECT_TRUE(left);
  EXPECT_EQ(text("a.usp"), "1\nIdle 1 2 0\n");
}

TEST_F(Flow, StaysWhenTheSaveFails) {
  document.waypoints()[0].wait = -1;
  flow.when_safe([&] { left = true; });
  flow.answer_save();
  EXPECT_THAT(flow.error().value(), HasSubstr("Not saved"));
  EXPECT_FALSE(left);
  EXPECT_TRUE(document.unsaved());
}

TEST_F(Flow, ABadFileLeavesTheDocumentAndItsUndo) {
  flow.open();
  flow.answer_discard();
  flow.answer_path(dir.write("bad.usp", "1\n\nWalk 1 x 0"));
  EXPECT_THAT(flow.error().value(), HasSubstr("bad.usp:3: y must be a number"));
  EXPECT_EQ(document.waypoints().size(), 1);
  EXPECT_EQ(document.path(), path("a.usp"));
  EXPECT_TRUE(document.unsaved());
}

TEST_F(Flow, AsksBeforeReplacingAnotherFile) {
  dir.write("b.usp", "precious");
  flow.save_as();
  flow.answer_path(dir / "b");
  EXPECT_THAT(flow.replacing(), ElementsAre(path("b.usp")));
  flow.cancel();
  EXPECT_EQ(text("b.usp"), "precious");
  flow.answer_path(dir / "b.usp");
  flow.answer_replace();
  EXPECT_EQ(text("b.usp"), "1\nIdle 1 2 0\n");
  EXPECT_FALSE(flow.is_asking());
}

TEST_F(Flow, AsksBeforeReplacingWhatAnotherProgramWrote) {
  dir.write("a.usp", "0 # newer\n");
  flow.save();
  EXPECT_THAT(flow.replacing(), ElementsAre(path("a.usp")));
}

TEST_F(Flow, NeverWritesInInstalledContent) {
  ASSERT_TRUE(document.open(real_path(dir.write("installed/a.usp", "0"))));
  ASSERT_TRUE(document.add({}));
  flow.save();
  EXPECT_EQ(flow.picking()->start, real_path("a.usp"));
  flow.answer_path(dir / "other/../installed/a.usp");
  EXPECT_TRUE(flow.error());
  EXPECT_EQ(text("installed/a.usp"), "0");
}

class UnitSaving : public EditorFiles {
 protected:
  static constexpr std::string_view kAnimation = "sheet s.png\nframe 0 0 8 8 1\nframe 8 0 8 8 1\n";

  void open_in(const std::string& folder) {
    dir.write(folder + "s.png", "");
    dir.write(folder + "a.ani", kAnimation);
    const char* unit = "name A\nanimation idle a.ani\nanimation walk a.ani\nsound walk frame 2 bank step";
    ASSERT_TRUE(document.open(real_path(dir.write(folder + "u.unit", unit))));
  }

  UnitDocument document{dir / "installed"};
};

TEST_F(UnitSaving, WritesAChangedAnimationToItsOwnFile) {
  open_in("");
  document.add_frame_after(kIdle, 0, 64, 8);
  EXPECT_THAT(document.would_replace(path("u.unit")), ElementsAre());
  ASSERT_TRUE(document.save(path("u.unit")));
  const UnitDesign saved = read_unit(path("u.unit")).value();
  EXPECT_EQ(saved, document.content());
  EXPECT_EQ(saved.animation(kWalk).content.frames.size(), 3);
  EXPECT_EQ(saved.sounds[0].frame, 2);

  document.undo();
  EXPECT_TRUE(document.unsaved());
  ASSERT_TRUE(document.save(path("u.unit")));
  EXPECT_EQ(read_animation(path("a.ani"))->frames.size(), 2);
}

TEST_F(UnitSaving, AsACopyLeavesTheOriginalAloneEvenAfterAnUndo) {
  open_in("");
  document.remove_frame(kWalk, 1);
  document.end_step();
  dir.write("other/b-idle.ani", "");
  EXPECT_THAT(document.would_replace(path("other/b.unit")), ElementsAre(EndsWith("b-idle.ani")));
  ASSERT_TRUE(document.save(path("other/b.unit")));
  EXPECT_EQ(read_unit(path("other/b.unit")).value(), document.content());
  EXPECT_THAT(text("other/b-idle.ani"), HasSubstr("sheet ../s.png"));

  document.undo();
  document.add_frame_after(kWalk, 1, 64, 8);
  ASSERT_TRUE(document.save(path("other/b.unit")));
  EXPECT_EQ(read_animation(path("other/b-idle.ani"))->frames.size(), 3);
  EXPECT_EQ(text("a.ani"), kAnimation);
}

TEST_F(UnitSaving, CopiesAnInstalledAnimationOnceItChanges) {
  open_in("installed/");
  ASSERT_TRUE(document.save(path("mine.unit")));
  EXPECT_THAT(text("mine.unit"), HasSubstr("animation idle installed/a.ani"));
  document.add_frame_after(kIdle, 1, 64, 8);
  ASSERT_TRUE(document.save(path("mine.unit")));
  EXPECT_THAT(text("mine.unit"), HasSubstr("animation walk mine-idle.ani"));
  EXPECT_EQ(text("installed/a.ani"), kAnimation);
}

TEST_F(UnitSaving, RefusesAnAnimationThatWouldStrandASound) {
  open_in("");
  EXPECT_FALSE(document.load_animation(kWalk, dir.write("one.ani", "sheet s.png\nframe 0 0 8 8 1")));
  EXPECT_FALSE(document.unsaved());
}

}  // namespace
}  // namespace sori::stage
