// One error for a compiler in an older mode, in place of hundreds. A compiler goes on after an
// #error, so each public header also leaves its body out unless PREFLITE_HAS_CXX14 is defined.
#ifndef PREFLITE_DETAIL_NEEDS_CXX14_HPP_
#define PREFLITE_DETAIL_NEEDS_CXX14_HPP_

// MSVC leaves __cplusplus at 199711 unless it is asked not to.
#if (defined(__cplusplus) && __cplusplus >= 201402L) || \
    (defined(_MSVC_LANG) && _MSVC_LANG >= 201402L)
#define PREFLITE_HAS_CXX14
#else
#error "preflite needs C++14 or later: compile this file with -std=c++14 (or -std=gnu++14)"
#endif

#endif  // PREFLITE_DETAIL_NEEDS_CXX14_HPP_
