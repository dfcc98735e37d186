#include "mixer/design/layer_curves.hpp"

namespace sori {

bool LayerCurves::add(const Curve& curve, LiveParameter& parameter, std::uint32_t bus) {
  const Curve::Sets sets = curve.sets == Curve::Sets::kPower ? Curve::Sets::kVolume : curve.sets;
  std::size_t send = 0;
  if (sets == Curve::Sets::kSend) {
    send = std::ranges::find(sends, bus) - sends.begin();
    if (send == kMaxSends) return false;
    if (send == sends.size()) sends.push_back(bus);
  }
  auto setting = std::ranges::find_if(settings, [&](const Setting& s) { return s.sets == sets && s.send == send; });
  if (setting == settings.end())
    setting = settings.insert(settings.begin() + std::ssize(settings_of(false)), {sets, send});
  setting->curves.push_back({&curve, &parameter});
  if (std::ranges::count(uses, &parameter, &ParameterUse::parameter) == 0) uses.emplace_back(&parameter, this);
  return true;
}

std::span<const LayerCurves::Setting> LayerCurves::settings_of(bool pitch) const {
  const std::size_t pitches = !settings.empty() && settings.back().sets == Curve::Sets::kPitch ? 1 : 0;
  return pitch ? std::span(settings).last(pitches) : std::span(settings).first(settings.size() - pitches);
}

const LayerCurves::Setting* LayerCurves::find(Curve::Sets sets) const {
  const auto found = std::ranges::find(settings, sets, &Setting::sets);
  return found != settings.end() ? &*found : nullptr;
}

}  // namespace sori
