package io.corvid.serde.encrypted;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.Serializer;

/** Makes the delegate that the settings name. A Serde stands for either of its halves. */
final class Delegates {
    private Delegates() {}

    @SuppressWarnings("unchecked") // The user answers for the type, as with any serializer that is named in settings.
    static <T> Serializer<T> serializer(Settings settings) {
        Object made = make(settings, Serdes.ByteArraySerde.class, Serializer.class, Serde.class);
        return (Serializer<T>) (made instanceof Serde<?> serde ? serde.serializer() : made);
    }

    @SuppressWarnings("unchecked") // As above.
    static <T> Deserializer<T> deserializer(Settings settings) {
        Object made = make(settings, Serdes.ByteArraySerde.class, Deserializer.class, Serde.class);
        return (Deserializer<T>) (made instanceof Serde<?> serde ? serde.deserializer() : made);
    }

    /** None of a class's code runs unless it is of one of these kinds. The default is a class or its name. */
    static Object make(Settings settings, Object otherwise, Class<?>... kinds) {
        Object named = requireNonNullElse(settings.delegate(), otherwise);
        Class<?> type =
                named instanceof Class<?> given ? given : load(named.toString().trim());
        if (Stream.of(kinds).noneMatch(kind -> kind.isAssignableFrom(type))) {
            throw new ConfigException(Setting.DELEGATE + " is " + type.getName() + ". Here it must be a "
                    + Stream.of(kinds).map(Class::getSimpleName).collect(joining(" or a ")) + ".");
        }
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw failure(type.getName() + ", which its public constructor with no parameters does not make.", e);
        }
    }

    /** Kafka's own rule. In Connect that loader finds every plugin, by its alias too. */
    private static Class<?> load(String name) {
        try {
            return requireNonNullElse(Thread.currentThread().getContextClassLoader(), Delegates.class.getClassLoader())
                    .loadClass(name);
        } catch (ClassNotFoundException e) {
            throw failure(name + ", which is not found. Check the name, and that its jar is installed.", e);
        }
    }

    private static ConfigException failure(String what, Exception cause) {
        ConfigException failure = new ConfigException(Setting.DELEGATE + " is " + what);
        failure.initCause(cause);
        return failure;
    }
}
