package io.corvid.itests.reference;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.corvid.itests.support.Archive;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Corvid's keys, from the metatype files against which a node checks its configuration. */
final class SettingsPage {
    /** A description ends with this and some words where the default is no fixed value. */
    private static final String DEFAULT_IN_WORDS = " Default: ";

    private SettingsPage() {}

    static String of(Archive archive) throws Exception {
        Page page = new Page("Settings", "the bundles' @ObjectClassDefinitions").add("""
                Each `corvid.` key of a node. [Configuration](configuration.md) says where to set them. Those under
                `corvid.plugin.NAME.` are handed to [that plugin](bundles.md), without the prefix.""");
        List<String> declared = new ArrayList<>();
        List<String> described = new ArrayList<>();
        for (Element definition : definitions(archive)) {
            List<List<String>> rows = new ArrayList<>();
            for (Element key : children(definition, "AD")) {
                declared.add(key.getAttribute("id"));
                if (!key.getAttribute("description").isEmpty()) {
                    described.add(key.getAttribute("id"));
                    rows.add(row(key));
                }
            }
            if (!rows.isEmpty()) {
                page.add("## " + definition.getAttribute("name"))
                        .add(definition.getAttribute("description"))
                        .table(List.of("Key", "Default", "Meaning"), rows);
            }
        }
        assertThat(described)
                .as("Of the bundles that declare a key, one describes it")
                .containsAll(declared)
                .doesNotHaveDuplicates();
        return page.toString();
    }

    private static List<Element> definitions(Archive archive) throws Exception {
        DocumentBuilder parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
        List<Element> definitions = new ArrayList<>();
        for (Path bundle : archive.jars("bundles")) {
            try (ZipFile jar = new ZipFile(bundle.toFile())) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    if (entry.getName().matches("OSGI-INF/metatype/.+\\.xml")) {
                        definitions.addAll(
                                children(parser.parse(jar.getInputStream(entry)).getDocumentElement(), "OCD"));
                    }
                }
            }
        }
        definitions.sort(comparing(definition -> definition.getAttribute("name")));
        return definitions;
    }

    private static List<String> row(Element key) {
        String[] description = key.getAttribute("description").split(DEFAULT_IN_WORDS, 2);
        String value = key.getAttribute("default");
        String inWords = description.length > 1 ? description[1] : "";
        return List.of(
                Page.code(key.getAttribute("id").replaceAll("\\.$", ".*")),
                value.isEmpty() ? inWords : Page.code(value),
                description[0] + limits(key));
    }

    private static String limits(Element key) {
        String options = children(key, "Option").stream()
                .map(option -> Page.code(option.getAttribute("value")))
                .collect(joining(", "));
        return (options.isEmpty() ? "" : " One of " + options + ".")
                + (key.hasAttribute("min") ? " At least " + key.getAttribute("min") + "." : "")
                + (key.hasAttribute("max") ? " At most " + key.getAttribute("max") + "." : "");
    }

    private static List<Element> children(Element parent, String tag) {
        NodeList nodes = parent.getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }
}
