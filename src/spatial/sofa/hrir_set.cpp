// mysofa_check() is not used: it refuses sets that are fine, such as those whose ears are not exactly opposite, and it
// does not compare the arrays' sizes with the dimensions.
#include "spatial/sofa/hrir_set.hpp"

#include <fmt/core.h>
#include <mysofa.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "codec/bytes.hpp"
#include "spatial/sofa/hdf5_damage.hpp"

namespace sori {
namespace {

constexpr std::uint64_t kMaxSofaMegabytes = 256;
constexpr unsigned kMaxSofaMeasurements = 200'000;
constexpr float kMinSofaRate = 8'000;
constexpr float kMaxSofaRate = 384'000;
constexpr std::string_view kHdf5Signature = "\x89HDF\r\n\x1a\n";

using SofaFile = std::unique_ptr<MYSOFA_HRTF, decltype(&mysofa_free)>;

std::span<const float> sofa_values(const MYSOFA_ARRAY& array) {
  return {array.values, array.values != nullptr ? array.elements : 0};
}

std::string_view sofa_attribute(const MYSOFA_ATTRIBUTE* list, std::string_view name) {
  for (; list != nullptr; list = list->next) {
    if (list->name != nullptr && list->value != nullptr && list->name == name) return list->value;
  }
  return {};
}

Result<SofaFile> parse_sofa(Reader& sofa) {
  if (sofa.size() == 0) return fail("it is empty");
  const Result<std::string> signature = codec::read_bytes(sofa, 0, kHdf5Signature.size());
  if (!signature) return fail(signature.error());
  if (*signature != kHdf5Signature) return fail("it is not a SOFA file");
  if (sofa.size() > kMaxSofaMegabytes << 20) {
    return fail(fmt::format("it is larger than the limit for a SOFA file, {} MB", kMaxSofaMegabytes));
  }
  const Result<std::string> bytes = codec::read_bytes(sofa, 0, static_cast<std::size_t>(sofa.size()));
  if (!bytes) return fail(bytes.error());
  if (const auto at = find_hdf5_damage(*bytes)) {
    return fail(fmt::format("it is cut short or damaged: the record at byte {} does not hold together", *at));
  }

  int status = MYSOFA_OK;
  SofaFile file(mysofa_load_data(bytes->data(), bytes->size(), &status), &mysofa_free);
  if (file && status == MYSOFA_OK) return file;
  if (status == MYSOFA_NO_MEMORY) return fail("it is damaged, or its data are too large to unpack");
  return fail("it is cut short or damaged, or is a kind of HDF5 file that libmysofa cannot read");
}

Result<> check_sofa_kind(const MYSOFA_HRTF& file) {
  const std::string_view convention = sofa_attribute(file.attributes, "SOFAConventions");
  if (convention != "SimpleFreeFieldHRIR") {
    return fail(fmt::format("its convention is {:?}, and only SimpleFreeFieldHRIR is read", convention.substr(0, 40)));
  }
  if (file.R != 2) return fail(fmt::format("it has {} receivers, not two ears", file.R));
  if (file.M == 0 || file.N == 0) return fail("it has no measurements");
  if (file.M > kMaxSofaMeasurements) {
    return fail(fmt::format("it has {} measurements, and the limit is {}", file.M, kMaxSofaMeasurements));
  }
  return {};
}

// An array holds `each` numbers for every measurement or, if it may be `shared`, once for all.
Result<> check_sofa_array(const MYSOFA_HRTF& file, const MYSOFA_ARRAY& array, std::string_view name, std::uint64_t each,
                          bool shared) {
  const std::span<const float> values = sofa_values(array);
  if (values.size() != each * file.M && (!shared || values.size() != each)) {
    return fail(
        fmt::format("{} has {} values, where {} measurements need {}", name, values.size(), file.M, each * file.M));
  }
  const auto bad = std::ranges::find_if(values, [](float value) { return !std::isfinite(value); });
  if (bad == values.end()) return {};
  return fail(fmt::format("{} is not a finite number in measurement {}", name, (bad - values.begin()) / each + 1));
}

Result<> check_sofa_arrays(const MYSOFA_HRTF& file) {
  return check_sofa_array(file, file.DataIR, "Data.IR", std::uint64_t{2} * file.N, false)
      .and_then([&] { return check_sofa_array(file, file.SourcePosition, "SourcePosition", 3, false); })
      .and_then([&] { return check_sofa_array(file, file.DataSamplingRate, "Data.SamplingRate", 1, true); })
      .and_then([&] {
        return sofa_values(file.DataDelay).empty() ? Result<>()
                                                   : check_sofa_array(file, file.DataDelay, "Data.Delay", 2, true);
      });
}

Result<double> sofa_rate(const MYSOFA_HRTF& file) {
  const auto [lowest, highest] = std::ranges::minmax(sofa_values(file.DataSamplingRate));
  if (lowest != highest) return fail("Data.SamplingRate differs between measurements");
  if (lowest < kMinSofaRate || lowest > kMaxSofaRate) {
    return fail(fmt::format("Data.SamplingRate is {} Hz, outside {} to {}", lowest, kMinSofaRate, kMaxSofaRate));
  }
  return lowest;
}

// The points of an array as x, y, z, whichever way the file gives them.
Result<std::vector<std::array<float, 3>>> sofa_points(const MYSOFA_ARRAY& array, std::string_view name) {
  const std::span<const float> values = sofa_values(array);
  const std::string_view type = sofa_attribute(array.attributes, "Type");
  if (!values.empty() && type != "cartesian" && type != "spherical") {
    return fail(fmt::format("the Type of {} is neither cartesian nor spherical", name));
  }
  std::vector<std::array<float, 3>> points;
  for (std::size_t i = 0; i + 3 <= values.size(); i += 3) {
    points.push_back({values[i], values[i + 1], values[i + 2]});
    if (type == "spherical") mysofa_s2c(points.back().data());
  }
  return points;
}

Result<> check_sofa_view(const MYSOFA_HRTF& file) {
  // Early files leave the Type out, and all of those look along x.
  if (sofa_attribute(file.ListenerView.attributes, "Type").empty()) return {};
  const auto views = sofa_points(file.ListenerView, "ListenerView");
  if (!views) return fail(views.error());
  for (const auto& [x, y, z] : *views) {
    if (std::hypot(y, z) > 0.01F * x) return fail("ListenerView is turned away from the x axis");
  }
  return {};
}

// The left ear should come first. Some files place the first receiver on the right, and many of those only got the
// sign wrong, so the responses decide: an ear hears its own side better.
bool right_ear_is_first(const HrirSet& set) {
  double lean = 0;
  for (const Hrir& hrir : set.measurements) {
    const auto energy = [](const auto& ear) { return std::inner_product(ear.begin(), ear.end(), ear.begin(), 0.0); };
    lean += hrir.direction.left * (energy(hrir.ears[0]) - energy(hrir.ears[1]));
  }
  return lean < 0;
}

Result<HrirSet> gather_hrirs(const MYSOFA_HRTF& file, double rate) {
  const auto places = sofa_points(file.SourcePosition, "SourcePosition");
  if (!places) return fail(places.error());
  const std::span<const float> delays = sofa_values(file.DataDelay);
  HrirSet set{.rate = rate};
  for (std::size_t m = 0; m < file.M; ++m) {
    const auto [x, y, z] = (*places)[m];
    const double distance = std::hypot(double{x}, double{y}, double{z});
    if (distance == 0) return fail(fmt::format("SourcePosition has no direction in measurement {}", m + 1));
    Hrir& hrir = set.measurements.emplace_back(Hrir{{x / distance, y / distance, z / distance}, distance});
    for (std::size_t ear = 0; ear < 2; ++ear) {
      const auto response = sofa_values(file.DataIR).subspan((2 * m + ear) * file.N, file.N);
      hrir.ears[ear].assign(response.begin(), response.end());
      hrir.delays[ear] = delays.empty() ? 0 : delays[(2 * m + ear) % delays.size()];
    }
  }
  const std::span<const float> receivers = sofa_values(file.ReceiverPosition);
  if (receivers.size() == 6 && receivers[1] < 0 && right_ear_is_first(set)) {
    for (Hrir& hrir : set.measurements) {
      std::swap(hrir.ears[0], hrir.ears[1]);
      std::swap(hrir.delays[0], hrir.delays[1]);
    }
  }
  return set;
}

}  // namespace

Result<HrirSet> read_hrir_set(Reader& sofa) {
  const Result<SofaFile> parsed = parse_sofa(sofa);
  if (!parsed) return fail(parsed.error());
  const MYSOFA_HRTF& file = **parsed;
  return check_sofa_kind(file)
      .and_then([&] { return check_sofa_arrays(file); })
      .and_then([&] { return check_sofa_view(file); })
      .and_then([&] { return sofa_rate(file); })
      .and_then([&](double rate) { return gather_hrirs(file, rate); });
}

}  // namespace sori
