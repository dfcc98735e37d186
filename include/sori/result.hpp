#pragma once

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace sori {

/// Why something failed. The message names the file, the place and the cause, and is fit to show to a person.
struct Error {
  std::string message;
};

/// A value, or the Error that kept it from being made.
template <class T = void>
using Result = tl::expected<T, Error>;

/// A failed Result of any type: `return sori::fail("coin.wav: it has no audio");`
inline tl::unexpected<Error> fail(std::string message) { return tl::unexpected<Error>(Error{std::move(message)}); }
inline tl::unexpected<Error> fail(Error error) { return tl::unexpected<Error>(std::move(error)); }

}  // namespace sori
