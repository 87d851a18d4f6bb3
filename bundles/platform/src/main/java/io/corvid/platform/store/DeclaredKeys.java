package io.corvid.platform.store;

import io.corvid.platform.config.Key;
import io.corvid.platform.config.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** Reads the keys that a jar's metatype files declare, so that they are known before its bundle is installed. */
final class DeclaredKeys {
    private DeclaredKeys() {}

    static List<Key> in(ZipFile jar) throws IOException {
        List<Key> keys = new ArrayList<>();
        try {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (entry.getName().matches("OSGI-INF/metatype/[^/]+\\.xml")) {
                    keys.addAll(keys(parser().parse(jar.getInputStream(entry))));
                }
            }
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException("its metatype description is not valid XML (" + e.getMessage() + ")", e);
        }
        return keys;
    }

    /** bnd writes one definition to a file. */
    private static List<Key> keys(Document definition) {
        List<Key> keys = new ArrayList<>();
        for (Element designate : elements(definition.getElementsByTagName("Designate"))) {
            for (Element attribute : elements(definition.getElementsByTagName("AD"))) {
                if (attribute.getAttribute("id").startsWith(Settings.PREFIX)) {
                    keys.add(new Key(
                            attribute.getAttribute("id"),
                            designate.getAttribute("pid"),
                            options(attribute),
                            least(attribute)));
                }
            }
        }
        return keys;
    }

    private static List<String> options(Element attribute) {
        if (attribute.getAttribute("type").equals("Boolean")) {
            return List.of("true", "false");
        }
        return elements(attribute.getElementsByTagName("Option")).stream()
                .map(option -> option.getAttribute("value"))
                .toList();
    }

    private static OptionalLong least(Element attribute) {
        String min = attribute.getAttribute("min");
        return Set.of("Long", "Integer").contains(attribute.getAttribute("type"))
                ? OptionalLong.of(min.matches("-?\\d{1,18}") ? Long.parseLong(min) : 0)
                : OptionalLong.empty();
    }

    private static List<Element> elements(NodeList nodes) {
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    private static DocumentBuilder parser() throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        return factory.newDocumentBuilder();
    }
}
