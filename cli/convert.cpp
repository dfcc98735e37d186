#include "convert.hpp"

#include "decode_file.hpp"
#include "interrupt.hpp"
#include "sori/encoder.hpp"

namespace sori::cli {

Result<> convert(const std::string& in, const std::string& out) {
  auto decoder = open_and_warn(in);
  if (!decoder) return fail(decoder.error());
  // Ctrl-C must not leave a half-written file behind.
  catch_interrupts();
  const auto encoder = open_encoder(out, (*decoder)->info());
  if (!encoder) return fail(encoder.error());
  auto written = decode_all(**decoder, "converting", [&](std::span<const float> samples) {
    return interrupted() ? fail(out + ": interrupted, so it was not written") : (*encoder)->write(samples);
  });
  if (!written) return written;
  // The output may replace the input, which some systems refuse while it is open.
  decoder->reset();
  return (*encoder)->finish();
}

}  // namespace sori::cli
