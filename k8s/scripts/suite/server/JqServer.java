import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.security.NoSuchAlgorithmException;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;

/** Answers HTTPS requests with what a jq program makes of their body and {@code $path}, or with 404 if nothing. */
public record JqServer(String program) {

    public static void main(String[] arguments) throws IOException, NoSuchAlgorithmException {
        HttpsServer server = HttpsServer.create(new InetSocketAddress(Integer.parseInt(arguments[0])), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(SSLContext.getDefault()));
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", new JqServer(arguments[1])::answer);
        server.start();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            Process jq = new ProcessBuilder("jq", "--null-input", "--arg", "path", path, "--from-file", program)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try (OutputStream input = jq.getOutputStream()) {
                exchange.getRequestBody().transferTo(input);
            }
            byte[] reply = jq.getInputStream().readAllBytes();
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            // A connection that is kept open would still lead to this pod after a rollout.
            exchange.getResponseHeaders().set("Connection", "close");
            if (reply.length == 0) {
                exchange.sendResponseHeaders(404, -1);
            } else {
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
            }
        }
    }
}
