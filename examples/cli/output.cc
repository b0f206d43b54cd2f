#include "output.hpp"

#include <atomic>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <set>

#include "files.hpp"
#include "strings.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace cli {

namespace fs = std::filesystem;
using preflite::host::InputError;

namespace {

#ifdef _WIN32
constexpr int kFatalSignals[] = {SIGINT, SIGTERM, SIGBREAK};
#else
// SIGBUS comes when a mapped input is cut short while it is read.
constexpr int kFatalSignals[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                 SIGPIPE, SIGXFSZ, SIGXCPU, SIGBUS};
#endif

std::atomic<const char*> path_of_draft{nullptr};

extern "C" void remove_draft_and_die(int signal_number) {
  if (const char* path = path_of_draft.load()) unlink(path);
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

// The name of a temporary file, which goes away however the program ends.
class Draft {
 public:
  explicit Draft(const fs::path& target)
      : path_((target.parent_path() / cat(".preflite-", std::random_device()(), ".tmp")).string()) {
    path_of_draft = path_.c_str();
    for (const int signal_number : kFatalSignals) {
      // One that is ignored, as under `nohup`, stays so.
      if (std::signal(signal_number, remove_draft_and_die) == SIG_IGN)
        std::signal(signal_number, SIG_IGN);
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::remove(path_.c_str());
    path_of_draft = nullptr;
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

void write_stream(std::ostream& out, const std::string& name, const Writer& write) {
  if (out) write(out);
  if (!out.flush()) throw system_error(name, "written");
}

bool names_a_descriptor(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path.parent_path(), "/dev/fd", ignored);
}

// Where its links end, whether or not a file is there yet, or the first that names a descriptor.
fs::path end_of_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int seen = 0; fs::is_symlink(path, ignored) && !names_a_descriptor(path); ++seen) {
    if (seen == kMostLinks) throw InputError(path.string() + ": its links lead in a circle");
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

void replace_file(const fs::path& target, const std::string& name, const Writer& write) {
  static std::set<fs::path> written;
  if (!written.insert(fs::weakly_canonical(fs::absolute(target))).second)
    throw InputError(name + ": is named for two outputs, and the second would replace the first");
  const Draft draft(target);
  std::ofstream out(draft.path(), std::ios::binary);
  write_stream(out, name, write);
  out.close();
  if (!out) throw system_error(name, "written");
  std::error_code ignored;
  if (is_file(name)) fs::permissions(draft.path(), fs::status(target).permissions(), ignored);
  fs::rename(draft.path(), target);
}

}  // namespace

void write_output(const std::string& path, const Writer& write) {
  if (path.empty() || path == "-" || is_open_as(path, stdout)) {
    if (was_read(stdout))
      throw InputError("standard output is also an input, and would be damaged");
    use_binary(stdout);
    return write_stream(std::cout, "standard output", write);
  }
  if (is_file(path) && was_read(path))
    throw InputError(path + ": is also an input, and would be overwritten");
  if (is_open_as(path, stderr)) return write_stream(std::cerr, "standard error", write);
  const fs::path target = end_of_links(path);
  std::error_code ignored;
  if (!names_a_descriptor(target) && (is_file(path) || !fs::exists(path, ignored)))
    return replace_file(target, path, write);
  // A device or a pipe cannot be replaced, and the shell has emptied a file if that was wanted.
  std::ofstream out(path, std::ios::binary | std::ios::app);
  write_stream(out, path, write);
}

}  // namespace cli
