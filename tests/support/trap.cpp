#include "support/trap.hpp"

#include <cstddef>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define SORI_TRAP 1
#include <dlfcn.h>
#else
#define SORI_TRAP 0
#endif

namespace sori::test {
namespace {

thread_local bool trap_armed = false;
thread_local const char* trap_caught = nullptr;

}  // namespace

bool trap_available() { return SORI_TRAP; }

std::string first_forbidden_call(const std::function<void()>& work) {
  trap_caught = nullptr;
  trap_armed = true;
  work();
  trap_armed = false;
  return trap_caught != nullptr ? trap_caught : "";
}

}  // namespace sori::test

#if SORI_TRAP

// Each of these takes the place of a C library function in the whole program, and passes the call on. All their
// arguments and results travel in integer registers, so one signature serves.
using Word = std::size_t;

#define SORI_TRAP_CALL(name, real)                                                                     \
  extern "C" Word trap_##name(Word a, Word b, Word c, Word d, Word e, Word f) __asm__(#name);          \
  extern "C" Word trap_##name(Word a, Word b, Word c, Word d, Word e, Word f) {                        \
    if (sori::test::trap_armed && sori::test::trap_caught == nullptr) sori::test::trap_caught = #name; \
    return real(a, b, c, d, e, f);                                                                     \
  }
// Looking a symbol up allocates, so the allocator is reached by its other names.
#define SORI_TRAP_ALLOCATOR(name, real)                                           \
  extern "C" Word real_##name(Word, Word, Word, Word, Word, Word) __asm__(#real); \
  SORI_TRAP_CALL(name, real_##name)
#define SORI_TRAP_NEXT(name)                                                                                          \
  static Word next_##name(Word a, Word b, Word c, Word d, Word e, Word f) {                                           \
    static const auto next = reinterpret_cast<Word (*)(Word, Word, Word, Word, Word, Word)>(dlsym(RTLD_NEXT, #name)); \
    return next(a, b, c, d, e, f);                                                                                    \
  }                                                                                                                   \
  SORI_TRAP_CALL(name, next_##name)

SORI_TRAP_ALLOCATOR(malloc, __libc_malloc)
SORI_TRAP_ALLOCATOR(calloc, __libc_calloc)
SORI_TRAP_ALLOCATOR(realloc, __libc_realloc)
SORI_TRAP_ALLOCATOR(aligned_alloc, __libc_memalign)
SORI_TRAP_ALLOCATOR(free, __libc_free)
SORI_TRAP_NEXT(pthread_mutex_lock)
SORI_TRAP_NEXT(pthread_rwlock_rdlock)
SORI_TRAP_NEXT(pthread_rwlock_wrlock)
SORI_TRAP_NEXT(sem_wait)
SORI_TRAP_NEXT(nanosleep)
SORI_TRAP_NEXT(fopen)
SORI_TRAP_NEXT(fopen64)
SORI_TRAP_NEXT(fread)
SORI_TRAP_NEXT(fwrite)
SORI_TRAP_NEXT(fputs)
SORI_TRAP_NEXT(read)
SORI_TRAP_NEXT(write)

#endif
