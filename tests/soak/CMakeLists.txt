# The soak reads the heap's size from glibc, and plays packs and compressed audio.
if(NOT (LINUX AND SORI_WITH_ZIP AND SORI_WITH_VORBIS AND SORI_WITH_FLAC) OR CMAKE_CROSSCOMPILING)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(soak ${sources} ../support/temp_dir.cpp)
target_include_directories(soak PRIVATE ..)
target_link_libraries(soak PRIVATE sori::sori fmt::fmt Threads::Threads)
target_compile_options(soak PRIVATE -O0)
# It looks at every sample.
set_source_files_properties(ear.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O3)

add_test(NAME Soak.FourThreadsOnChangingDevices COMMAND soak live 3 1)

# Each check must notice the fault that it is there for.
function(sori_soak_notices fault mode seconds report)
  add_test(NAME Soak.Notices.${fault} COMMAND soak ${mode} ${seconds} 1 ${fault})
  set_tests_properties(Soak.Notices.${fault} PROPERTIES PASS_REGULAR_EXPRESSION "${report}")
endfunction()

# The rest is offline, on one thread, where ThreadSanitizer would only add a minute.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  sori_soak_notices(race live 0.2 "ThreadSanitizer: data race")
  return()
endif()
add_test(NAME Soak.Offline COMMAND soak offline 4 1)
sori_soak_notices(leak offline 0.2 "FAULT: leak")
sori_soak_notices(growth offline 0.2 "FAULT: growth")
sori_soak_notices(stuck offline 0.2 "FAULT: stuck voice")
sori_soak_notices(nan offline 0.2 "FAULT: sample: nan")
sori_soak_notices(poison offline 0.2 "FAULT: sample: the mix was not finite")
sori_soak_notices(loud offline 0.2 "FAULT: sample: 1.01")
sori_soak_notices(silence offline 0.2 "FAULT: silence")
sori_soak_notices(drift offline 0.2 "FAULT: drift")
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  sori_soak_notices(lost offline 0.2 "LeakSanitizer: detected memory leaks")
endif()
