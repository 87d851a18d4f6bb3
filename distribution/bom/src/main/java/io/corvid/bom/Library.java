package io.corvid.bom;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A dependency of one of the project's modules, as its POM describes it.
 *
 * @param website empty if it names none
 */
record Library(String group, String artifact, String version, String website, List<Licence> licences) {
    /** Either part may be empty. */
    record Licence(String name, String url) {}

    /** From a line that {@code cnf/libraries.ftl} wrote. */
    static Library parse(String line) {
        String[] fields = line.split("\t", -1);
        List<Licence> licences = new ArrayList<>();
        for (int i = 4; i < fields.length; i += 2) {
            licences.add(new Licence(fields[i], fields[i + 1]));
        }
        return new Library(fields[0], fields[1], fields[2], fields[3], List.copyOf(licences));
    }

    /** How the names of its jars begin. */
    String stem() {
        return artifact + "-" + version;
    }

    Path folderIn(Path repository) {
        return repository.resolve(group.replace('.', '/')).resolve(artifact).resolve(version);
    }
}
