#pragma once

// SORI_API marks what the library exports: each public function that is not inline, and each public class that has such
// a function or a virtual one. Everything else is hidden.
//
// A game that links to Sori's DLL on Windows defines SORI_DLL. CMake and pkg-config do that for it.

#if !defined(_WIN32)
#define SORI_API __attribute__((visibility("default")))
#elif defined(SORI_BUILDING_DLL)
#define SORI_API __declspec(dllexport)
#elif defined(SORI_DLL)
#define SORI_API __declspec(dllimport)
#else
#define SORI_API
#endif
