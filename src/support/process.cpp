#include "support/process.hpp"

#include <uv.h>
#include <array>
#include <csignal>
#include <kerf/mesh.hpp>
#include "support/stopwatch.hpp"

namespace kerf {
namespace {

// A child process with its own event loop. The callbacks find this object through the loop.
class ChildProcess {
public:
    ChildProcess() {
        if (const int error = uv_loop_init(&loop_); error != 0) throw Error(uv_strerror(error));
        loop_.data = this;
        for (uv_pipe_t& pipe : pipes_) uv_pipe_init(&loop_, &pipe, 0);
        // The timer does nothing but wake the loop, so that the caller can look at the clock.
        uv_timer_init(&loop_, &timer_);
        uv_timer_start(
            &timer_, [](uv_timer_t* /*timer*/) {}, 50, 50);
    }
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() {
        if (is_running_) kill_group();
        while (is_running_) wait_a_moment();
        uv_walk(
            &loop_, [](uv_handle_t* handle, void* /*argument*/) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }

    void start(std::vector<std::string> command, ProcessOutput output) {
        std::vector<char*> words(command.size() + 1, nullptr);
        for (std::size_t k = 0; k < command.size(); ++k) words[k] = command[k].data();
        std::array<uv_stdio_container_t, 3> streams{};
        const std::size_t first_piped = output == ProcessOutput::Keep ? kOutput : kErrors;
        for (std::size_t k = first_piped; k <= kErrors; ++k)
            streams[k] = {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE), {stream(k)}};
        uv_process_options_t options{};
        options.exit_cb = on_exit;
        options.file = words[0];
        options.args = words.data();
        options.flags = kHasProcessGroups ? UV_PROCESS_DETACHED : UV_PROCESS_WINDOWS_HIDE;
        options.stdio_count = static_cast<int>(streams.size());
        options.stdio = streams.data();
        const int error = uv_spawn(&loop_, &process_, &options);
        is_running_ = error == 0;
        for (std::size_t k = first_piped; k <= kErrors && is_running_; ++k, ++open_pipes_)
            uv_read_start(stream(k), lend_buffer, on_read);
        if (error != 0) result_ = {ProcessResult::End::NotStarted, error, uv_strerror(error)};
    }

    void wait_a_moment() { uv_run(&loop_, UV_RUN_ONCE); }
    [[nodiscard]] bool is_done() const { return !is_running_ && open_pipes_ == 0; }
    [[nodiscard]] ProcessResult take_result() { return std::move(result_); }

private:
#ifdef _WIN32
    static constexpr bool kHasProcessGroups = false;
#else
    static constexpr bool kHasProcessGroups = true;
#endif

    static ChildProcess& of(const uv_loop_t* loop) {
        return *static_cast<ChildProcess*>(loop->data);
    }

    [[nodiscard]] uv_stream_t* stream(std::size_t number) {
        return reinterpret_cast<uv_stream_t*>(&pipes_[number - kOutput]);
    }

    // A negative number names the whole group, which holds whatever a script has started.
    void kill_group() const {
        uv_kill(kHasProcessGroups ? -process_.pid : process_.pid, SIGKILL);
    }

    static void on_exit(uv_process_t* process, std::int64_t status, int signal) {
        ChildProcess& self = of(process->loop);
        self.is_running_ = false;
        self.result_.end = signal == 0 ? ProcessResult::End::Exited : ProcessResult::End::Signalled;
        self.result_.status = signal == 0 ? static_cast<int>(status) : signal;
        self.kill_group();
    }

    static void lend_buffer(uv_handle_t* handle, std::size_t /*wanted*/, uv_buf_t* buffer) {
        *buffer = uv_buf_init(of(handle->loop).buffer_.data(), kBufferBytes);
    }

    static void on_read(uv_stream_t* stream, ssize_t count, const uv_buf_t* buffer) {
        ChildProcess& self = of(stream->loop);
        std::string& errors = self.result_.errors;
        std::string& text = stream == self.stream(kErrors) ? errors : self.result_.output;
        if (count < 0) --self.open_pipes_;
        if (count > 0) text.append(buffer->base, static_cast<std::size_t>(count));
        if (errors.size() > kKeptBytes) errors.erase(0, errors.size() - kKeptBytes);
    }

    static constexpr unsigned kKeptBytes = 8192;
    static constexpr unsigned kBufferBytes = 65536;
    static constexpr std::size_t kOutput = 1;  // These are the numbers of the standard streams.
    static constexpr std::size_t kErrors = 2;

    uv_loop_t loop_{};
    uv_process_t process_{};
    std::array<uv_pipe_t, 2> pipes_{};
    uv_timer_t timer_{};
    std::array<char, kBufferBytes> buffer_{};
    ProcessResult result_{.end = ProcessResult::End::TimedOut};
    bool is_running_ = false;
    int open_pipes_ = 0;
};

}  // namespace

ProcessResult run_process(const std::vector<std::string>& command, double seconds, const Progress& progress,
                          ProcessOutput output) {
    if (command.empty()) return {ProcessResult::End::NotStarted, 0, "the command is empty"};
    const Stopwatch stopwatch;
    ChildProcess child;
    child.start(command, output);
    while (!child.is_done() && stopwatch.seconds() < seconds) {
        report(progress, "Running", static_cast<float>(stopwatch.seconds() / seconds));
        child.wait_a_moment();
    }
    return child.take_result();
}

std::filesystem::path own_program_file() {
    std::string name(32'768, '\0');
    std::size_t length = name.size();
    if (const int error = uv_exepath(name.data(), &length); error != 0)
        throw Error(std::string("cannot find Kerf's own folder: ") + uv_strerror(error));
    return name.substr(0, length);
}

double memory_limit() {
    const std::uint64_t constrained = uv_get_constrained_memory();
    return static_cast<double>(constrained == 0 ? uv_get_total_memory()
                                                : std::min(constrained, uv_get_total_memory()));
}

}  // namespace kerf
