package io.corvid.itests.support;

import static java.util.stream.Collectors.toMap;

import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.TabularData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** A node's management beans. */
public final class Jmx implements AutoCloseable {
    public static final String BUNDLE_LOADER = "org.apache.felix.framework.BundleWiringImpl$BundleClassLoader";

    private final JMXConnector connector;
    private final MBeanServerConnection beans;

    Jmx(int port) {
        connector = Unchecked.get(() -> JMXConnectorFactory.connect(
                new JMXServiceURL("service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi")));
        beans = Unchecked.get(connector::getMBeanServerConnection);
    }

    public Set<String> names(String pattern) {
        return query(pattern).map(ObjectName::getCanonicalName).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Each matching bean's name with each of its attributes. */
    public Set<String> attributes(String pattern) {
        return query(pattern)
                .flatMap(name -> Stream.of(
                                Unchecked.get(() -> beans.getMBeanInfo(name)).getAttributes())
                        .map(attribute -> name.getCanonicalName() + " " + attribute.getName()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** An attribute's sum over the matching beans. */
    public double sum(String pattern, String attribute) {
        return query(pattern)
                .mapToDouble(name -> ((Number) Unchecked.get(() -> beans.getAttribute(name, attribute))).doubleValue())
                .sum();
    }

    /** The series of one of Corvid's metrics, by the values of their labels. */
    public Map<List<?>, Object> series(String metric) {
        TabularData table = (TabularData)
                Unchecked.get(() -> beans.getAttribute(new ObjectName("corvid.metrics:name=" + metric), "Series"));
        return table.keySet().stream()
                .map(labels -> (List<?>) labels)
                .collect(toMap(
                        labels -> labels, labels -> table.get(labels.toArray()).get("Value")));
    }

    public List<ThreadInfo> threads() {
        return List.of(platform(ThreadMXBean.class).dumpAllThreads(false, false));
    }

    public RuntimeMXBean runtime() {
        return platform(RuntimeMXBean.class);
    }

    /** The bytes that survive a full collection. */
    public long liveHeap() {
        while (true) {
            double before = fullCollections();
            String[] words = histogram().strip().split("\\s+");
            // Java 17 skips the collection while native code holds an array, and then counts the garbage too.
            if (fullCollections() > before) {
                return Long.parseLong(words[words.length - 1]);
            }
        }
    }

    private double fullCollections() {
        return Stream.of("G1 Old Generation", "MarkSweepCompact")
                .mapToDouble(name -> sum("java.lang:type=GarbageCollector,name=" + name + ",*", "CollectionCount"))
                .sum();
    }

    private String histogram() {
        return (String) Unchecked.get(() -> beans.invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {new String[0]},
                new String[] {String[].class.getName()}));
    }

    /** How many objects of a class survive a full collection. */
    public long instances(String className) {
        return histogram()
                .lines()
                .map(line -> line.strip().split("\\s+"))
                .filter(columns -> columns.length > 3 && columns[3].equals(className))
                .mapToLong(columns -> Long.parseLong(columns[1]))
                .sum();
    }

    private <T> T platform(Class<T> type) {
        String name = "java.lang:type=" + (type == ThreadMXBean.class ? "Threading" : "Runtime");
        return Unchecked.get(() -> ManagementFactory.newPlatformMXBeanProxy(beans, name, type));
    }

    private Stream<ObjectName> query(String pattern) {
        return Unchecked.get(() -> beans.queryNames(new ObjectName(pattern), null)).stream();
    }

    @Override
    public void close() {
        Unchecked.run(connector::close);
    }
}
