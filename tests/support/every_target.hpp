#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <string>

namespace sori::test {

/// A suite whose tests run once for each instruction set that was built and that this machine has:
/// `INSTANTIATE_TEST_SUITE_P(On, Suite, every_target(), target_name);`
class EveryTarget : public testing::TestWithParam<std::int64_t> {
 protected:
  EveryTarget() { hwy::SetSupportedTargetsForTest(GetParam()); }
  ~EveryTarget() override { hwy::SetSupportedTargetsForTest(0); }
};

inline auto every_target() { return testing::ValuesIn(hwy::SupportedAndGeneratedTargets()); }

inline std::string target_name(const testing::TestParamInfo<std::int64_t>& info) { return hwy::TargetName(info.param); }

}  // namespace sori::test
