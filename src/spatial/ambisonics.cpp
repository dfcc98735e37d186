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
  return {1,
          1.7320508F * left,
          1.7320508F * up,
          1.7320508F * ahead,
          1.9364917F * sin2,
          3.8729833F * left * up,
          1.1180340F * (3 * up * up - 1),
          3.8729833F * ahead * up,
          1.9364917F * (cos2 + blur),
          2.0916501F * (sin2 * ahead + cos2 * left),
          5.1234754F * sin2 * up,
          1.6201852F * left * tilt,
          1.3228757F * up * (tilt - 2 * length2),
          1.6201852F * ahead * tilt,
          5.1234754F * cos2 * up,
          2.0916501F * (cos2 * ahead - sin2 * left)};
}

}  // namespace sori
