#pragma once

#include "codec/source.hpp"

namespace sori::codec {

/// Whether the Vorbis stream that starts the source keeps to kMaxCodebookValues. libvorbis allocates whatever the
/// codebooks declare, and a few kilobytes can declare gigabytes.
bool has_modest_codebooks(Source& source);

}  // namespace sori::codec
