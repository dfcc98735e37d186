#include "spatial/ambisonics.hpp"

namespace sori {

// Real spherical harmonics in ACN order, each with a mean square of 1 over the sphere (N3D).
FieldGains encode_direction(float x, float y, float z, float focus) {
  // Order n fades as focus^n, which is what shortening the vector does to these polynomials.
  const float ahead = -z * focus;
  const float left = -x * focus;
  const float up = y * focus;
  const float length2 = focus * focus;
  const float cos2 = ahead * ahead - left * left;
  const float sin2 = 2 * ahead * left;
  const float tilt = 5 * up * up - length2;
  // Order 0 alone is up to 8 dB too quiet above 1 kHz, where the ears get most of their power from the others. So
  // order 2 fades to that of a source both ahead and behind, which leans no way.
  const float blur = 1 - length2;
  // The treble is still some 4 dB down. This shares the difference with the bass.
  const float level = 1 + 0.2F * blur;
  const float first = 1.7320508F * level;
  const float second = 1.9364917F * level;
  const float third = 2.0916501F * level;
  const float third_raised = 5.1234754F * level * up;
  const float third_tilted = 1.6201852F * level * tilt;
  return {level,
          first * left,
          first * up,
          first * ahead,
          second * sin2,
          second * 2 * left * up,
          1.1180340F * level * (3 * up * up - 1),
          second * 2 * ahead * up,
          second * (cos2 + blur),
          third * (sin2 * ahead + cos2 * left),
          third_raised * sin2,
          third_tilted * left,
          1.3228757F * level * up * (tilt - 2 * length2),
          third_tilted * ahead,
          third_raised * cos2,
          third * (cos2 * ahead - sin2 * left)};
}

}  // namespace sori
