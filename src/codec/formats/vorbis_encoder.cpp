#include <fmt/core.h>
#include <vorbis/vorbisenc.h>

#include <algorithm>
#include <numeric>

#include "codec/format_encoder.hpp"
#include "codec/limits.hpp"
#include "codec/speakers.hpp"
#include "codec/tags/comments.hpp"

namespace sori::codec {
namespace {

class VorbisEncoder final : public FormatEncoder {
 public:
  explicit VorbisEncoder(OutputFile& file) : file_(file) { vorbis_info_init(&settings_); }

  ~VorbisEncoder() override {
    ogg_stream_clear(&stream_);
    vorbis_block_clear(&block_);
    vorbis_dsp_clear(&state_);
    vorbis_info_clear(&settings_);
  }

  Result<> open(const AudioInfo& info) {
    // oggenc's quality 6: about 192 kbit/s in stereo, and the first at which stereo coupling loses nothing.
    constexpr float kQuality = 0.6F;
    const auto refusal = fail(fmt::format("Vorbis cannot encode {} channels at {} Hz", info.channels, info.rate));
    if (vorbis_encode_setup_vbr(&settings_, info.channels, info.rate, kQuality) != 0) return refusal;
    // libvorbis's coupled 5.1 mode keeps only the bass of what it takes for the LFE channel, and leaks memory.
    int coupled = 0;
    if (info.channels == 6) vorbis_encode_ctl(&settings_, OV_ECTL_COUPLING_SET, &coupled);
    if (vorbis_encode_setup_init(&settings_) != 0 || vorbis_analysis_init(&state_, &settings_) != 0) return refusal;
    vorbis_block_init(&state_, &block_);
    // A fixed serial number makes the same audio the same bytes.
    ogg_stream_init(&stream_, 0x536F7269);
    places_ = vorbis_layout(info.channels).order;
    if (places_.empty()) {
      places_.resize(info.channels);
      std::iota(places_.begin(), places_.end(), 0);
    }

    vorbis_comment tags;
    vorbis_comment_init(&tags);
    for (const std::string& comment : comments_for(info)) vorbis_comment_add(&tags, comment.c_str());
    ogg_packet headers[3];
    vorbis_analysis_headerout(&state_, &tags, &headers[0], &headers[1], &headers[2]);
    for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
    vorbis_comment_clear(&tags);
    write_pages(ogg_stream_flush);
    return {};
  }

  Result<> encode(std::span<const float> samples) override {
    const std::size_t channels = places_.size();
    const std::size_t frames = samples.size() / channels;
    float** planes = vorbis_analysis_buffer(&state_, static_cast<int>(frames));
    for (std::size_t channel = 0; channel < channels; ++channel) {
      float* plane = planes[places_[channel]];
      for (std::size_t i = 0; i < frames; ++i)
        plane[i] = std::clamp(samples[i * channels + channel], -kMaxSample, kMaxSample);
    }
    return submit(static_cast<int>(frames));
  }

  Result<> finish() override { return submit(0); }

 private:
  /// 0 frames ends the stream.
  Result<> submit(int frames) {
    if (vorbis_analysis_wrote(&state_, frames) != 0) return fail("libvorbis refused the samples");
    while (vorbis_analysis_blockout(&state_, &block_) == 1) {
      vorbis_analysis(&block_, nullptr);
      vorbis_bitrate_addblock(&block_);
      for (ogg_packet packet; vorbis_bitrate_flushpacket(&state_, &packet) == 1;)
        ogg_stream_packetin(&stream_, &packet);
      write_pages(ogg_stream_pageout);
    }
    return {};
  }

  void write_pages(int (*next_page)(ogg_stream_state*, ogg_page*)) {
    for (ogg_page page; next_page(&stream_, &page) != 0;) {
      file_.write(page.header, page.header_len);
      file_.write(page.body, page.body_len);
    }
  }

  OutputFile& file_;
  vorbis_info settings_{};
  vorbis_dsp_state state_{};
  vorbis_block block_{};
  ogg_stream_state stream_{};
  /// For each channel in WAV order, its place in Vorbis order.
  std::vector<int> places_;
};

}  // namespace

StartedEncoder start_vorbis(OutputFile& file, const AudioInfo& info) {
  auto encoder = std::make_unique<VorbisEncoder>(file);
  if (auto opened = encoder->open(info); !opened) return fail(opened.error());
  return encoder;
}

}  // namespace sori::codec
