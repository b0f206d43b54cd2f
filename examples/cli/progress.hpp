// Going through many models.
#ifndef PREFLITE_CLI_PROGRESS_HPP_
#define PREFLITE_CLI_PROGRESS_HPP_

#include <chrono>
#include <functional>
#include <preflite/host/finding.hpp>
#include <string>
#include <vector>

namespace cli {

// A line on standard error that counts models or sources, if that is a terminal and the wait is
// long.
class Progress {
 public:
  explicit Progress(size_t total) : total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void start_next(const std::string& name);
  void erase();

 private:
  size_t total_;
  size_t started_ = 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point shown_at_;
  bool is_shown_ = false;
};

// Names on standard error why a model is unreadable, as for any command that cannot run.
void complain_of(const preflite::host::Finding& unreadable);

// Calls `visit` for each path, with progress. One that throws InputError is complained of and the
// rest go on; those failures come back as `unreadable` findings.
preflite::host::Findings for_each_path(const std::vector<std::string>& paths,
                                       const std::function<void(const std::string&)>& visit);

}  // namespace cli

#endif  // PREFLITE_CLI_PROGRESS_HPP_
