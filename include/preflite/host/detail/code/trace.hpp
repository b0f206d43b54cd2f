// What a run through the code saw done with TFLM.
#ifndef PREFLITE_HOST_DETAIL_CODE_TRACE_HPP_
#define PREFLITE_HOST_DETAIL_CODE_TRACE_HPP_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "values.hpp"

namespace preflite {
namespace host {
namespace detail {
namespace code {

// An op that is added to a resolver, or the doubt that some may be.
struct Addition {
  Thing* resolver = nullptr;
  Condition condition = kAlways;
  size_t at = 0;
  size_t function = 0;      // The name of the one that `at` is in.
  uint32_t run = 0;         // As in Cell::Store.
  bool is_guarded = false;  // Whether the code may keep it from running twice.
  std::string op{};
  std::string builtin_doubt{};
  std::string custom_doubt{};
};

// The making of an interpreter.
struct Start {
  Thing* interpreter;
  Condition condition;
  size_t at;
  FileId program;
  std::vector<Choices> arguments;
};

// `tensor->data.int8`, or the like.
struct Access {
  // What is done with the pointer. If it is only cast or copied as bytes, its type says nothing.
  enum Use : uint8_t { kTaken, kAsBytes, kIndexed };

  Thing* tensor;
  Condition condition;
  size_t at;
  std::string_view spelling;
  TensorType type;
  Use use = kTaken;
};

// Each list is in running order.
struct Trace {
  std::vector<Thing*> resolvers;            // Those that are made, or stood in for.
  std::map<const Thing*, FileId> programs;  // A file of the program that has each.
  std::vector<Addition> additions;
  std::vector<Start> starts;
  std::vector<Access> accesses;
  std::string unfinished;  // Why the run left out code that may add ops.
};

}  // namespace code
}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_CODE_TRACE_HPP_
