// Makes the first error of a compiler in an older mode name the cause. Every public host header
// comes to this before its first line of C++17.
#ifndef PREFLITE_HOST_DETAIL_SUPPORT_NEEDS_CXX17_HPP_
#define PREFLITE_HOST_DETAIL_SUPPORT_NEEDS_CXX17_HPP_

#if __cplusplus < 201703L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 201703L)
#error "preflite's host headers need C++17 or later: compile this file with -std=c++17"
#endif

#endif  // PREFLITE_HOST_DETAIL_SUPPORT_NEEDS_CXX17_HPP_
