#include "http/server.h"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <atomic>
#include <random>
#include <semaphore>
#include <thread>

#include "base/file.h"
#include "http/client.h"

namespace descry::http {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// A socket, for saying what no HTTP client would.
class RawClient {
 public:
  RawClient(uint16_t port, std::string_view bytes)
      : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    ::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  void stop_sending() { shutdown(socket_.get(), SHUT_WR); }

  std::string read_to_end() {
    std::string all;
    std::array<char, 4096> buffer;
    for (ssize_t size = 0; (size = recv(socket_.get(), buffer.data(), buffer.size(), 0)) > 0;) {
      all.append(buffer.data(), size);
    }
    return all;
  }

 private:
  FileDescriptor socket_;
};

std::string last_request(std::string_view line, std::string_view rest = "\r\n") {
  return std::string(line) + " HTTP/1.1\r\nHost: h\r\nConnection: close\r\n" + std::string(rest);
}

class ServerTest : public testing::Test {
 protected:
  void start(ServerOptions options = {}) {
    options.headers = {{"X-Default", "ours"}};
    server_.configure(std::move(options));
    server_.start([this](const Request& request, const Cancellation& cancellation) {
      if (request.path == "/slow") return work_until_released(cancellation);
      if (request.path == "/throw") throw std::runtime_error("secret");
      if (request.path == "/header")
        return Response{.headers = {{"x-default", std::string(request.parameter("v"))}}};
      return plain_text(request.method + " " + request.path + " " + encode_parameters(request.parameters));
    });
  }

  Response work_until_released(const Cancellation& cancellation) {
    started_.release();
    while (!released_ && !cancellation.cancelled()) std::this_thread::sleep_for(1ms);
    if (cancellation.cancelled()) cancelled_.release();
    return plain_text("finished");
  }

  std::string exchange(std::string_view bytes) { return RawClient(server_.port(), bytes).read_to_end(); }
  Response get(const std::string& path) {
    return fetch({.url = "http://127.0.0.1:" + std::to_string(server_.port()) + path});
  }

  std::counting_semaphore<> started_{0};
  std::counting_semaphore<> cancelled_{0};
  std::atomic<bool> released_ = false;
  Server server_{"127.0.0.1", 0};
};

TEST_F(ServerTest, AnswersPipelinedRequestsInOrder) {
  start();
  const std::string answers = exchange(
      "GET /a%20b?q=a[0]|b HTTP/1.1\r\nHost: h\r\n\r\n"
      "HEAD /skipped HTTP/1.1\r\nHost: h\r\n\r\n" +
      last_request("POST /c",
                   "Content-Type: application/x-www-form-urlencoded\r\n"
                   "Transfer-Encoding: chunked\r\n\r\n3\r\nx=1\r\n0\r\n\r\n"));
  EXPECT_THAT(answers, HasSubstr("GET /a b q=a%5B0%5D%7Cb"));
  EXPECT_THAT(answers, Not(HasSubstr("skipped")));
  EXPECT_THAT(answers, EndsWith("POST /c x=1"));
}

TEST_F(ServerTest, RefusesWhatIsMalformedOrTooLarge) {
  start({.max_body_bytes = 100});
  EXPECT_THAT(exchange("nonsense\r\n\r\n"), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(exchange(last_request("GET /100%")), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(exchange(last_request("GET /" + std::string(max_header_bytes, 'a'))),
              StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(exchange(last_request("POST /", "Content-Length: 101\r\n\r\n")), StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(exchange(last_request("POST /", "Transfer-Encoding: chunked\r\n\r\n65\r\n")),
              StartsWith("HTTP/1.1 413"));
  EXPECT_THAT(
      exchange(last_request("POST /", "Transfer-Encoding: chunked\r\n\r\n1;" + std::string(200'000, 'a'))),
      StartsWith("HTTP/1.1 413"));
}

TEST_F(ServerTest, SurvivesDamagedRequests) {
  start();
  for (unsigned seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    std::string request = last_request("POST /a%20?b=c", "Content-Length: 3\r\n\r\nabc");
    for (int damage = 0; damage < 2; ++damage)
      request[random() % request.size()] = static_cast<char>(random());
    RawClient client(server_.port(), request);
    client.stop_sending();
    const std::string answer = client.read_to_end();
    ASSERT_TRUE(answer.empty() || answer.starts_with("HTTP/1.1 200") || answer.starts_with("HTTP/1.1 4"))
        << "seed " << seed << ": " << answer;
  }
  EXPECT_EQ(get("/").status, 200);
}

TEST_F(ServerTest, KeepsHeadersWholeAndFailuresPrivate) {
  start();
  const std::string answer = exchange(last_request("GET /header?v=a%0D%0AEvil:1"));
  EXPECT_THAT(answer, HasSubstr("x-default: a  Evil:1\r\n"));
  EXPECT_THAT(answer, Not(HasSubstr("ours")));
  const std::string failure = exchange(last_request("GET /throw"));
  EXPECT_THAT(failure,
              testing::AllOf(StartsWith("HTTP/1.1 500"), HasSubstr("ours"), Not(HasSubstr("secret"))));
}

TEST_F(ServerTest, SlowWorkHoldsUpNobodyAndEndsWhenItsClientLeaves) {
  start();
  constexpr int count = 40;
  std::vector<RawClient> clients;
  for (int client = 0; client < count; ++client) {
    clients.emplace_back(server_.port(), last_request("GET /slow"));
    started_.acquire();
  }
  EXPECT_EQ(get("/quick").status, 200);
  clients.clear();
  for (int client = 0; client < count; ++client) ASSERT_TRUE(cancelled_.try_acquire_for(60s));
}

TEST_F(ServerTest, CutsOffAClientThatNeverFinishes) {
  start({.client_time_limit = 100ms});
  EXPECT_EQ(exchange("GET / HTTP/1.1\r\nHost:"), "");
  EXPECT_EQ(exchange(""), "");
}

TEST_F(ServerTest, AtTheLimitWaitingClientsGiveWayAndWorkingOnesDoNot) {
  start({.max_connections = 1, .client_time_limit = 1h});
  RawClient stalled(server_.port(), "GET / HT");
  while (server_.connections() == 0) std::this_thread::sleep_for(1ms);
  RawClient working(server_.port(), last_request("GET /slow"));
  started_.acquire();
  EXPECT_EQ(stalled.read_to_end(), "");
  EXPECT_EQ(get("/").status, 503);
  released_ = true;
  EXPECT_THAT(working.read_to_end(), EndsWith("finished"));
}

TEST_F(ServerTest, StoppingFinishesTheRequestsUnderWay) {
  start({.client_time_limit = 1h});
  RawClient idle(server_.port(), "");
  RawClient working(server_.port(), "GET /slow HTTP/1.1\r\nHost: h\r\n\r\n");
  started_.acquire();
  const std::jthread stopper([&] { server_.stop(); });
  EXPECT_EQ(idle.read_to_end(), "");
  released_ = true;
  EXPECT_THAT(working.read_to_end(), testing::AllOf(HasSubstr("Connection: close"), EndsWith("finished")));
}

TEST_F(ServerTest, APortInUseIsOneClearLine) {
  EXPECT_THAT(
      [&] { const Server second("127.0.0.1", server_.port()); },
      testing::ThrowsMessage<Error>(HasSubstr("Address already in use; choose another with --listen")));
}

}  // namespace
}  // namespace descry::http
