package io.corvid.itests.plugins.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.corvid.api.command.Command;
import io.corvid.api.command.CommandException;
import io.corvid.api.command.Invocation;
import io.corvid.kafka.KafkaRuntime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.serialization.Serializer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** A plugin whose command sends a record, with classes of its own that Kafka must find by name. */
@Component(property = Command.NAME + "=shout")
public final class ClientPlugin implements Command {
    private final KafkaRuntime kafka;

    @Activate
    public ClientPlugin(@Reference KafkaRuntime kafka) {
        this.kafka = kafka;
    }

    /** The arguments are a SASL listener's address, a topic and a value. */
    @Override
    public void run(Invocation invocation) throws CommandException {
        List<String> arguments = invocation.arguments();
        Map<String, Object> settings = Map.of(
                "bootstrap.servers", arguments.get(0),
                "key.serializer", "org.apache.kafka.common.serialization.StringSerializer",
                "value.serializer", Shouting.class.getName(),
                "security.protocol", "SASL_PLAINTEXT",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config", "org.apache.kafka.common.security.plain.PlainLoginModule required;",
                "sasl.client.callback.handler.class", Credentials.class.getName());
        ClassLoader unrelated = new ClassLoader(null) {};
        Thread.currentThread().setContextClassLoader(unrelated);
        try (Producer<String, String> producer = kafka.call(ClientPlugin.class, () -> new KafkaProducer<>(settings))) {
            producer.send(new ProducerRecord<>(arguments.get(1), arguments.get(2)))
                    .get();
        } catch (InterruptedException | ExecutionException e) {
            throw new CommandException(e.toString(), e);
        }
        invocation.print("loader restored: " + (Thread.currentThread().getContextClassLoader() == unrelated));
    }

    /** Writes in capitals. */
    public static final class Shouting implements Serializer<String> {
        @Override
        public byte[] serialize(String topic, String value) {
            return value.toUpperCase(Locale.ROOT).getBytes(UTF_8);
        }
    }

    /** Logs in as alice. */
    public static final class Credentials implements AuthenticateCallbackHandler {
        @Override
        public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {}

        @Override
        public void handle(Callback[] callbacks) {
            for (Callback callback : callbacks) {
                if (callback instanceof NameCallback name) {
                    name.setName("alice");
                } else if (callback instanceof PasswordCallback password) {
                    password.setPassword("alice-secret".toCharArray());
                }
            }
        }

        @Override
        public void close() {}
    }
}
