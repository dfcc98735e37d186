#include <cmath>

#include "effects/convolver.hpp"
#include "effects/speaker_sides.hpp"
#include "effects/stock_effect.hpp"

namespace sori::fx {
namespace {

class ConvolutionEffect final : public StockEffect {
 public:
  enum : int { kNormalize, kVolume, kMix };
  static constexpr std::array<Parameter, 3> kParameters{{
      {"normalize", 0, 0, 1},
      {"volume", 1, 0, 16},
      {"mix", 1, 0, 1},
  }};

  explicit ConvolutionEffect(Ingredients&& ingredients)
      : StockEffect({std::move(ingredients.parameters)}),
        response_(std::move(ingredients.response)),
        file_channels_(static_cast<int>(response_.channels.size())),
        length_(static_cast<double>(response_.channels[0].size()) / response_.rate) {
    double energy = 0;
    for (const std::vector<float>& channel : response_.channels) {
      for (const double sample : channel) energy += sample * sample / file_channels_;
    }
    // A response that is all but silent is left as it is.
    if (energy > 1e-12) normal_gain_ = static_cast<float>(1 / std::sqrt(energy));
  }

  bool has_tail() const override { return true; }
  Seconds longest_gap() const override { return length_ + Seconds(kBlockFrames / rate()); }

 private:
  void allocate(int max_channels) override {
    std::vector<std::vector<float>> responses = std::move(response_.channels);
    for (std::vector<float>& channel : responses) {
      channel = resample_response(channel, response_.rate, static_cast<int>(rate()));
    }
    if (file_channels_ > 1) {
      std::vector<float> middle(responses[0].size());
      std::ranges::transform(responses[0], responses[1], middle.begin(), [](float a, float b) { return (a + b) / 2; });
      responses.push_back(std::move(middle));
    }
    convolver_.emplace(responses, max_channels);
  }

  // The mean of left and right comes after the file's own channels.
  int response_for(int channel, int channels) const {
    if (file_channels_ == 1) return 0;
    if (file_channels_ == channels) return channel;
    const Side side = side_of(channel, channels);
    return side == Side::kLeft ? 0 : side == Side::kRight ? 1 : file_channels_;
  }

  void restart(const EffectBlock& block) override {
    std::array<int, kMaxChannels> responses{};
    for (int c = 0; c < block.channels; ++c) responses[c] = response_for(c, block.channels);
    convolver_->restart(std::span(responses).first(block.channels));
  }

  float wet_gain(std::span<const float> values) const {
    return values[kMix] * values[kVolume] * std::lerp(1.0F, normal_gain_, values[kNormalize]);
  }

  void render(const EffectBlock& block) override {
    Block wet;
    convolver_->process(block.samples, wet);
    const Slope gain{wet_gain(block.from), wet_gain(block.to)};
    for (int c = 0; c < block.channels; ++c) {
      blend(block.channel(c).data(), slope(block, kMix).rest(), wet[c].data(), gain, block.channel(c).data());
    }
  }

  // Its samples are given up when the effect is prepared.
  ImpulseResponse response_;
  int file_channels_;
  Seconds length_;
  float normal_gain_ = 1;
  std::optional<Convolver> convolver_;
};

// There are spectra of each response and of each channel's past, and they are twice as large as the samples.
double seconds_of_spectra(int channels, const AudioInfo& response) {
  const int responses = response.channels > 1 ? response.channels + 1 : 1;
  return 2.0 * (responses + channels) * static_cast<double>(response.frames) / response.rate;
}

}  // namespace

Recipe convolution_recipe() {
  return {{.name = "convolution", .parameters = ConvolutionEffect::kParameters, .needs_file = true},
          make_from<ConvolutionEffect>,
          seconds_of_spectra};
}

}  // namespace sori::fx
