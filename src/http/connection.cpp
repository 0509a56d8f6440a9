#include "http/connection.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <thread>

#include "base/error.h"
#include "base/unicode.h"

namespace descry::http {
namespace {

namespace asio = boost::asio;
namespace wire = boost::beast::http;
using boost::system::error_code;
using Tcp = asio::ip::tcp;
// Naming the executor spares the compiler Asio's type-erased one.
using Socket = asio::basic_stream_socket<Tcp, asio::io_context::executor_type>;
using Acceptor = asio::basic_socket_acceptor<Tcp, asio::io_context::executor_type>;
using Resolver = asio::ip::basic_resolver<Tcp, asio::io_context::executor_type>;

constexpr size_t read_size = size_t{16} << 10;
constexpr size_t piece_size = size_t{256} << 10;

// One type for both kinds of connection, so that Beast is instantiated once.
struct Stream {
  Socket socket;
  std::optional<asio::ssl::stream<Socket&>> secure;

  template <class Buffers>
  size_t read_some(const Buffers& buffers, error_code& error) {
    return secure ? secure->read_some(buffers, error) : socket.read_some(buffers, error);
  }
  template <class Buffers>
  size_t write_some(const Buffers& buffers, error_code& error) {
    return secure ? secure->write_some(buffers, error) : socket.write_some(buffers, error);
  }
  // Beast's stream concepts ask for the throwing forms, but never call them.
  template <class Buffers>
  size_t read_some(const Buffers& buffers);
  template <class Buffers>
  size_t write_some(const Buffers& buffers);
};

asio::ip::address without_mapping(const asio::ip::address& address) {
  if (!address.is_v6() || !address.to_v6().is_v4_mapped()) return address;
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
}

std::optional<Response> refusal_for(const error_code& error, size_t max_header_bytes, size_t max_body_bytes) {
  if (error == wire::error::header_limit) {
    return plain_text("the address and headers exceed " + std::to_string(max_header_bytes) + " bytes\n", 431);
  }
  if (error == wire::error::body_limit || error == wire::error::buffer_overflow) {
    return plain_text("the request's body exceeds " + std::to_string(max_body_bytes) + " bytes\n", 413);
  }
  const bool is_malformed = error.category() == make_error_code(wire::error::bad_target).category() &&
                            error != wire::error::end_of_stream && error != wire::error::partial_message;
  if (is_malformed) return plain_text("this is not an HTTP/1.1 request: " + error.message() + "\n", 400);
  return std::nullopt;
}

Incoming to_incoming(wire::request<wire::string_body> request) {
  Incoming incoming{.method = request.method_string(),
                    .target = request.target(),
                    .body = std::move(request.body()),
                    .keep_alive = request.keep_alive()};
  for (const auto& field : request) {
    std::string name = field.name_string();
    for (char& letter : name) letter = ascii_lower(letter);
    incoming.headers.emplace_back(std::move(name), field.value());
  }
  return incoming;
}

wire::response<wire::string_body> to_wire(Response response, Framing framing) {
  wire::response<wire::string_body> message;
  message.result(static_cast<unsigned>(response.status));
  if (!response.content_type.empty()) message.set(wire::field::content_type, response.content_type);
  for (auto& [name, value] : response.headers) {
    // Whatever a value holds, it cannot start another header.
    std::replace_if(value.begin(), value.end(), [](char byte) { return byte == '\r' || byte == '\n'; }, ' ');
    message.insert(name, value);
  }
  message.set(wire::field::connection, framing.keep_alive ? "keep-alive" : "close");
  if (response.status == 204 || response.status == 304) return message;
  message.content_length(response.body.size());
  if (framing.with_body) message.body() = std::move(response.body);
  return message;
}

}  // namespace

struct Tls::State {
  asio::ssl::context context{asio::ssl::context::tls_server};
};

Tls::Tls(const std::string& certificate_file, const std::string& key_file)
    : state_(std::make_unique<State>()) {
  asio::ssl::context& context = state_->context;
  context.set_options(asio::ssl::context::default_workarounds | asio::ssl::context::no_tlsv1 |
                      asio::ssl::context::no_tlsv1_1);
  // Without this, OpenSSL would ask at the terminal for an encrypted key's password.
  context.set_password_callback([](size_t, auto) { return std::string(); });
  std::string subject = "certificate " + certificate_file;
  try {
    context.use_certificate_chain_file(certificate_file);
    subject = "key " + key_file;
    context.use_private_key_file(key_file, asio::ssl::context::pem);
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorKind::invalid_input, "cannot use the TLS " + subject + ": " + error.code().message() +
                                              "; give a PEM certificate and its unencrypted key");
  }
}

Tls::~Tls() = default;

struct Connection::State {
  Stream stream;
  std::string peer;
  bool peer_is_loopback = false;
  boost::beast::flat_buffer input;
};

Connection::Connection(std::unique_ptr<State> state) : state_(std::move(state)) {}
Connection::~Connection() = default;

int Connection::socket() const { return state_->stream.socket.native_handle(); }
const std::string& Connection::peer() const { return state_->peer; }
bool Connection::peer_is_loopback() const { return state_->peer_is_loopback; }

bool Connection::start_tls(const Tls& tls) {
  Stream& stream = state_->stream;
  error_code error;
  return !stream.secure.emplace(stream.socket, tls.state_->context)
              .handshake(asio::ssl::stream_base::server, error);
}

bool Connection::wait_for_request() {
  auto& input = state_->input;
  error_code error;
  if (input.size() == 0) input.commit(state_->stream.read_some(input.prepare(read_size), error));
  return !error;
}

std::optional<Incoming> Connection::receive(size_t max_header_bytes, size_t max_body_bytes) {
  wire::request_parser<wire::string_body> parser;
  parser.header_limit(max_header_bytes);
  parser.body_limit(max_body_bytes);
  // The parser's own limits do not cover a chunk's extensions or a trailer.
  state_->input.max_size(max_header_bytes + read_size);
  error_code error;
  wire::read_header(state_->stream, state_->input, parser, error);
  if (!error && boost::beast::iequals(parser.get()[wire::field::expect], "100-continue")) {
    constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
    state_->stream.write_some(asio::buffer(go_on.data(), go_on.size()), error);
  }
  while (!error && !parser.is_done()) wire::read_some(state_->stream, state_->input, parser, error);
  if (!error) return to_incoming(parser.release());
  auto refusal = refusal_for(error, max_header_bytes, max_body_bytes);
  if (!refusal) return std::nullopt;
  return Incoming{.refusal = std::move(refusal)};
}

bool Connection::send(Response response, Framing framing, const std::function<void()>& before_piece) {
  const auto message = to_wire(std::move(response), framing);
  wire::response_serializer<wire::string_body> serializer(message);
  serializer.limit(piece_size);
  error_code error;
  while (!error && !serializer.is_done()) {
    before_piece();
    wire::write_some(state_->stream, serializer, error);
  }
  return !error;
}

void Connection::finish() {
  Stream& stream = state_->stream;
  error_code error;
  if (stream.secure && stream.secure->shutdown(error) == asio::error::eof) return;
  ::shutdown(socket(), SHUT_WR);
  state_->input.clear();
  for (error.clear(); !error;) stream.socket.read_some(state_->input.prepare(read_size), error);
}

struct Listener::State {
  asio::io_context context;
  Acceptor acceptor{context.get_executor()};
  Tcp::endpoint endpoint;
  std::atomic<bool> closed = false;
};

Listener::Listener(const std::string& host, uint16_t port) : state_(std::make_unique<State>()) {
  Acceptor& acceptor = state_->acceptor;
  try {
    const Tcp::endpoint wanted = *Resolver(state_->context.get_executor())
                                      .resolve(host, std::to_string(port), Resolver::passive)
                                      .begin();
    acceptor.open(wanted.protocol());
    ::fcntl(acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    acceptor.set_option(Acceptor::reuse_address(true));
    // Accepted sockets inherit this.
    acceptor.set_option(Tcp::no_delay(true));
    acceptor.bind(wanted);
    acceptor.listen();
    state_->endpoint = acceptor.local_endpoint();
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorKind::unavailable, "cannot listen on " + host + ":" + std::to_string(port) + ": " +
                                            error.code().message() +
                                            "; choose another with --listen HOST:PORT");
  }
}

Listener::~Listener() = default;

uint16_t Listener::port() const { return state_->endpoint.port(); }
bool Listener::is_loopback() const { return without_mapping(state_->endpoint.address()).is_loopback(); }

std::unique_ptr<Connection> Listener::accept() {
  while (!state_->closed) {
    Tcp::endpoint peer;
    socklen_t size = peer.capacity();
    // Asio's accept() would let child processes inherit the socket.
    const int descriptor = ::accept4(state_->acceptor.native_handle(), peer.data(), &size, SOCK_CLOEXEC);
    if (descriptor < 0) {
      if (errno == EMFILE || errno == ENFILE) std::this_thread::sleep_for(std::chrono::milliseconds(50));
      continue;
    }
    const asio::ip::address address = without_mapping(peer.address());
    Socket socket(state_->context.get_executor(), state_->endpoint.protocol(), descriptor);
    return std::make_unique<Connection>(std::make_unique<Connection::State>(
        Stream{.socket = std::move(socket)}, address.to_string(), address.is_loopback()));
  }
  return nullptr;
}

void Listener::close() {
  state_->closed = true;
  ::shutdown(state_->acceptor.native_handle(), SHUT_RDWR);
}

}  // namespace descry::http
