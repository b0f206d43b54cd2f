// Names and numbers that may change between two models, as long as they do so consistently.
#ifndef PREFLITE_HOST_DETAIL_DIFF_RENAMING_HPP_
#define PREFLITE_HOST_DETAIL_DIFF_RENAMING_HPP_

#include <map>

namespace preflite {
namespace host {
namespace detail {

template <class Name>
class Renaming {
 public:
  // False if either already stands for another.
  bool bind(const Name& before, const Name& after) {
    if (const auto known = forward_.find(before); known != forward_.end())
      return known->second == after;
    if (!backward_.emplace(after, before).second) return false;
    forward_.emplace(before, after);
    return true;
  }

  bool has_old(const Name& before) const { return forward_.count(before) != 0; }
  bool has_new(const Name& after) const { return backward_.count(after) != 0; }

 private:
  std::map<Name, Name> forward_;
  std::map<Name, Name> backward_;
};

}  // namespace detail
}  // namespace host
}  // namespace preflite

#endif  // PREFLITE_HOST_DETAIL_DIFF_RENAMING_HPP_
