#include "codec/formats/sndfile.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>

#include "codec/checked_decoder.hpp"
#include "codec/formats.hpp"

namespace sori::codec {
namespace {

bool is_16_bit_encoding(int encoding) {
  constexpr std::array kEncodings = {SF_FORMAT_PCM_S8,  SF_FORMAT_PCM_U8,  SF_FORMAT_PCM_16,    SF_FORMAT_ULAW,
                                     SF_FORMAT_ALAW,    SF_FORMAT_GSM610,  SF_FORMAT_IMA_ADPCM, SF_FORMAT_MS_ADPCM,
                                     SF_FORMAT_G721_32, SF_FORMAT_G723_24, SF_FORMAT_G723_40,   SF_FORMAT_ALAC_16};
  return std::ranges::find(kEncodings, encoding) != kEncodings.end();
}

class SndfileDecoder final : public FormatDecoder {
 public:
  explicit SndfileDecoder(Source& source) : source_(source) {}

  Result<> open(std::string_view format, const RawSamples& raw) {
    raw_ = raw;
    SF_INFO found = start();
    if (!file_) return fail(std::string("its header cannot be read: ") + sf_error_number(sf_error(nullptr)));
    if (auto shape = check_shape(found.samplerate, found.channels); !shape) return shape;
    const int encoding = found.format & SF_FORMAT_SUBMASK;
    info.format = format;
    info.rate = found.samplerate;
    info.channels = found.channels;
    info.frames = found.frames;
    info.fits_16_bits = is_16_bit_encoding(encoding);
    seekable_ = found.seekable != 0;
    return {};
  }

  std::size_t decode(void* out, std::size_t frames) override {
    const auto count = static_cast<sf_count_t>(frames);
    sf_count_t done = 0;
    if (info.fits_16_bits) {
      done = sf_readf_short(file_.get(), static_cast<short*>(out), count);
    } else if (raw_.low_aligned) {
      done = read_low_aligned(static_cast<float*>(out), count);
    } else {
      done = sf_readf_float(file_.get(), static_cast<float*>(out), count);
    }
    done = std::clamp<sf_count_t>(done, 0, count);
    position_ += done;
    return done;
  }

  void seek(Frame frame) override {
    if (seekable_ && sf_seek(file_.get(), frame, SEEK_SET) == frame) {
      position_ = frame;
      return;
    }
    // GSM and the G.72x codecs can only be decoded from their start.
    if (seekable_ || frame < position_) start();
    if (!file_) return source_.set_error("its header can no longer be read");
    std::array<float, 512 * kMaxChannels> dropped;
    while (position_ < frame && decode(dropped.data(), std::min<Frame>(512, frame - position_)) > 0) {
    }
  }

 private:
  SF_INFO start() {
    SF_VIRTUAL_IO io{[](void* source) { return static_cast<sf_count_t>(static_cast<Source*>(source)->size()); },
                     [](sf_count_t offset, int whence, void* source) -> sf_count_t {
                       return static_cast<Source*>(source)->seek(offset, whence);
                     },
                     [](void* out, sf_count_t count, void* source) {
                       return count < 0 ? 0 : static_cast<sf_count_t>(static_cast<Source*>(source)->read(out, count));
                     },
                     nullptr,
                     [](void* source) { return static_cast<sf_count_t>(static_cast<Source*>(source)->position()); }};
    SF_INFO found{};
    if (raw_.encoding != 0) found = {0, raw_.rate, raw_.channels, SF_FORMAT_RAW | raw_.encoding};
    source_.seek(0);
    position_ = 0;
    file_.reset(sf_open_virtual(&io, SFM_READ, &found, &source_));
    return found;
  }

  sf_count_t read_low_aligned(float* out, sf_count_t frames) {
    std::vector<int> words(frames * info.channels);
    const sf_count_t done = sf_readf_int(file_.get(), words.data(), frames);
    std::ranges::transform(words, out, [](int word) { return static_cast<float>(word << 8) * 0x1p-31F; });
    return done;
  }

  Source& source_;
  RawSamples raw_;
  std::unique_ptr<SNDFILE, decltype(&sf_close)> file_{nullptr, sf_close};
  bool seekable_ = false;
  Frame position_ = 0;
};

}  // namespace

Opened open_pcm_container(Source& source, std::string_view format) {
  return open_as<SndfileDecoder>(source, format, RawSamples{});
}

Opened open_raw_samples(Source& source, const RawSamples& raw) {
  if (auto shape = check_shape(raw.rate, raw.channels); !shape) return fail(shape.error());
  return open_as<SndfileDecoder>(source, "pcm", raw);
}

}  // namespace sori::codec
