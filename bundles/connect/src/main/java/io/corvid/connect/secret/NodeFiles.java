package io.corvid.connect.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.types.Password;

/** The files that hold the node's data and credentials, by whatever path they are reached. */
public final class NodeFiles {
    private static final Pattern CREDENTIAL =
            Pattern.compile("(?i)(keystore\\.location|keytab|(key|token)\\.file|log\\.(dirs?|path)|\\.config)$");
    private static final Pattern KEYTAB = Pattern.compile("keyTab\"?\\s*=\\s*(?:\"([^\"]+)|([^\\s;]+))");

    private final List<Path> closed;
    private final List<Path> open;

    /** A directory stands for all that it holds, apart from the {@code exceptions}. */
    public NodeFiles(Collection<Path> files, Collection<Path> exceptions) {
        closed = files.stream().map(NodeFiles::real).toList();
        open = exceptions.stream().map(NodeFiles::real).toList();
    }

    /** The private keys, keytabs, configurations and logs that these settings name. */
    public static List<Path> namedIn(Map<String, ?> settings) {
        List<String> names = new ArrayList<>();
        settings.forEach((key, given) -> {
            String value = given instanceof Password hidden ? hidden.value() : Objects.toString(given, "");
            if (key.endsWith("jaas.config")) {
                KEYTAB.matcher(value)
                        .results()
                        .forEach(keytab -> names.add(Objects.requireNonNullElse(keytab.group(1), keytab.group(2))));
            } else if (CREDENTIAL.matcher(key).find()) {
                names.addAll(List.of(value.split(",", -1)));
            }
        });
        return names.stream()
                .filter(name -> !name.isBlank())
                .flatMap(NodeFiles::paths)
                .toList();
    }

    /** The name is a path or a file's URL. */
    public boolean includes(String name) {
        return paths(name)
                .map(NodeFiles::real)
                .anyMatch(file -> closed.stream().anyMatch(file::startsWith) && !open.contains(file));
    }

    private static Stream<Path> paths(String name) {
        String path = name.strip().replaceFirst("(?i)^(wr)?file:(//[^/]*(?=/))?", "");
        List<Path> readings = new ArrayList<>();
        try {
            readings.add(Path.of(path));
            readings.add(Path.of(URLDecoder.decode(path, UTF_8)));
        } catch (IllegalArgumentException noPathOrNoUrl) {
            return readings.stream();
        }
        return readings.stream().distinct();
    }

    /** Follows links as far as the path exists, since a connector may also create a file. */
    private static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        Path existing = absolute.getRoot();
        int known = 0;
        try {
            for (Path part : absolute) {
                existing = existing.resolve(part).toRealPath();
                known++;
            }
            return existing;
        } catch (IOException missing) {
            return existing.resolve(absolute.subpath(known, absolute.getNameCount()))
                    .normalize();
        }
    }
}
