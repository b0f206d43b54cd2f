#include "progress.hpp"

#include <iostream>
#include <preflite/host/escape.hpp>
#include <utility>

#include "files.hpp"
#include "strings.hpp"

namespace cli {

namespace host = preflite::host;

void Progress::start_next(const std::string& name) {
  constexpr size_t kManyModels = 20;
  constexpr std::chrono::milliseconds kLongWait(500);
  // A line that wraps could not be erased.
  constexpr size_t kLongestName = 60;
  // A slow terminal must not set the pace for thousands of files.
  constexpr std::chrono::milliseconds kLeastShown(50);
  ++started_;
  const auto now = std::chrono::steady_clock::now();
  if (is_shown_ && now - shown_at_ < kLeastShown) return;
  erase();
  shown_at_ = now;
  is_shown_ = (total_ >= kManyModels || now - start_ > kLongWait) && is_terminal(stderr);
  if (is_shown_)
    std::cerr << cat("[", started_, "/", total_, "] ",
                     host::printable(name).substr(0, kLongestName));
}

void Progress::erase() {
  if (std::exchange(is_shown_, false)) std::cerr << "\r\x1b[K";
}

void complain_of(const host::Finding& unreadable) {
  std::cerr << "preflite: " << host::printable(unreadable.message) << "\n";
}

host::Findings for_each_path(const std::vector<std::string>& paths,
                             const std::function<void(const std::string&)>& visit) {
  Progress progress(paths.size());
  host::Findings failures;
  for (const std::string& path : paths) {
    progress.start_next(path);
    try {
      visit(path);
    } catch (const host::InputError& cause) {
      progress.erase();
      complain_of(failures.emplace_back(host::unreadable_finding(path, cause)));
    }
  }
  return failures;
}

}  // namespace cli
