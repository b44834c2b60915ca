// java -Dfile.encoding=UTF-8 Predict.java: one fact, with Java 11 or later and no library.
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

public class Predict {
    public static void main(String[] args) throws Exception {
        String url = System.getenv().getOrDefault("HMN_URL", "http://127.0.0.1:8000");
        // For a user's text, build the body with a JSON library, which escapes quotes and breaks.
        String body = "{\"id\": \"case-7\", \"fact\": "
                + "\"被告人饮酒后驾驶小型轿车，被民警查获，其血液中乙醇含量为185毫克/100毫升。\"}";

        HttpRequest request = HttpRequest.newBuilder(URI.create(url + "/v1/predict"))
                .header("Content-Type", "application/json")
                .header("X-API-Key", System.getenv().getOrDefault("HMN_API_KEY", ""))
                .timeout(Duration.ofSeconds(60))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response =
                HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());

        if (response.statusCode() != 200) {
            System.err.println(response.statusCode() + ": " + response.body());
            System.exit(1);
        }
        System.out.println(response.body());
    }
}
