#pragma once

#include <memory>

#include "sori/file_system.hpp"
#include "sori/log.hpp"
#include "sori/sori.h"

namespace sori::capi {

// Each is empty, which is the default, if the game gave no callback.
LogCallback as_log(sori_log_callback log, void* user);
std::shared_ptr<FileSystem> as_file_system(const sori_files& files);

}  // namespace sori::capi
