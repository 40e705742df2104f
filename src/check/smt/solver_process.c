// The child talks over a socket, since writing to one need not raise SIGPIPE. It leads a process group, so that a
// wrapper script is stopped with its children, and the kernel kills it when the thread that started it ends.
#include "check/smt/solver_process.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_REPLY = 64 << 20, READ_SIZE = 1 << 16, CANCEL_POLL_MS = 20 };
static const rlim_t memory_limit = (rlim_t)2 << 30;

// Other threads may hold locks, so only system calls are made here.
static _Noreturn void become_solver(char **arguments, int socket, pid_t parent) {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) || getppid() != parent) _exit(127);
  setpgid(0, 0);
  // These fail only where the limit is lower already.
  setrlimit(RLIMIT_AS, &(struct rlimit){memory_limit, memory_limit});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  int channel = fcntl(socket, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  if (dup2(channel, STDIN_FILENO) < 0 || dup2(channel, STDOUT_FILENO) < 0) _exit(127);
  dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  execv(arguments[0], arguments);
  _exit(127);
}

static bool start(SolverProcess *process) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) return false;
  pid_t parent = getpid(), child = fork();
  if (child == 0) become_solver(process->arguments, ends[1], parent);
  close(ends[1]);
  if (child < 0) {
    close(ends[0]);
    return false;
  }
  process->pid = child;
  process->socket = ends[0];
  return true;
}

void solver_stop(SolverProcess *process) {
  if (!process->pid) return;
  kill(process->pid, SIGKILL); // it may not have its group yet
  kill(-process->pid, SIGKILL);
  close(process->socket);
  while (waitpid(process->pid, NULL, 0) < 0 && errno == EINTR) continue;
  process->pid = 0;
}

// How far the reply has been scanned.
typedef struct {
  size_t at;
  long depth;
  bool begun, quoted, complete;
} Scan;

// A reply ends with the first line on which its parentheses close.
static void scan_reply(Scan *scan, const Buffer *reply) {
  for (; scan->at < reply->size && !scan->complete; scan->at++) {
    char c = reply->data[scan->at];
    if (c == '"') scan->quoted = !scan->quoted;
    if (scan->quoted) continue;
    scan->depth += (c == '(') - (c == ')');
    scan->begun |= !strchr(" \t\r\n", c);
    scan->complete = c == '\n' && scan->begun && scan->depth <= 0;
  }
}

static bool may_retry(void) { return errno == EAGAIN || errno == EINTR; }

static Exchange converse(SolverProcess *process, Slice request, double deadline, const atomic_bool *cancelled) {
  Buffer *reply = &process->reply;
  Scan scan = {0};
  while (!scan.complete || request.size) {
    if (atomic_load(cancelled)) return EXCHANGE_CANCELLED;
    if (seconds_now() >= deadline) return EXCHANGE_TIMED_OUT;
    if (reply->size > MAX_REPLY) return EXCHANGE_ENDLESS;
    struct pollfd watched = {.fd = process->socket, .events = request.size ? POLLIN | POLLOUT : POLLIN};
    if (poll(&watched, 1, CANCEL_POLL_MS) <= 0) continue;
    if (watched.revents & ~POLLOUT) {
      ssize_t got = recv(process->socket, buffer_room(reply, READ_SIZE), READ_SIZE, MSG_DONTWAIT);
      if (got == 0 || (got < 0 && !may_retry())) return EXCHANGE_DIED;
      if (got > 0) reply->size += (size_t)got;
      scan_reply(&scan, reply);
    } else {
      ssize_t sent = send(process->socket, request.data, request.size, MSG_DONTWAIT | MSG_NOSIGNAL);
      if (sent < 0 && !may_retry()) return EXCHANGE_DIED;
      if (sent > 0) request = (Slice){request.data + sent, request.size - (size_t)sent};
    }
  }
  return EXCHANGE_DONE;
}

Exchange solver_exchange(SolverProcess *process, Slice request, double deadline, const atomic_bool *cancelled) {
  if (!process->pid && !start(process)) return EXCHANGE_NOT_STARTED;
  process->reply.size = 0;
  Exchange outcome = converse(process, request, deadline, cancelled);
  if (outcome != EXCHANGE_DONE) solver_stop(process);
  return outcome;
}
