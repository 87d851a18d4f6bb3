package io.corvid.metrics;

import io.corvid.api.metrics.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.ReflectionException;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;
import javax.management.openmbean.TabularData;
import javax.management.openmbean.TabularDataSupport;
import javax.management.openmbean.TabularType;

/** One metric over JMX: its series as a table whose index is the labels, and their sum and their greatest value. */
final class MetricBean implements DynamicMBean {
    private static final String VALUE = "Value";
    private static final String MAX = "Max";
    private static final String SERIES = "Series";

    private final Metric metric;
    private final Supplier<Map<List<String>, Double>> reader;

    MetricBean(Metric metric, Supplier<Map<List<String>, Double>> reader) {
        this.metric = metric;
        this.reader = reader;
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        List<MBeanAttributeInfo> attributes =
                new ArrayList<>(List.of(attribute(VALUE, "The sum of the series.", Double.class)));
        if (!metric.labels().isEmpty()) {
            attributes.add(attribute(MAX, "The greatest value of any series.", Double.class));
            attributes.add(attribute(SERIES, "Each series, by its labels.", TabularData.class));
        }
        return new MBeanInfo(
                getClass().getName(), metric.help(), attributes.toArray(MBeanAttributeInfo[]::new), null, null, null);
    }

    private static MBeanAttributeInfo attribute(String name, String description, Class<?> type) {
        return new MBeanAttributeInfo(name, type.getName(), description, true, false, false);
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException {
        return attributeOf(name, reader.get()).orElseThrow(() -> new AttributeNotFoundException(name));
    }

    @Override
    public AttributeList getAttributes(String[] names) {
        Map<List<String>, Double> series = reader.get();
        AttributeList found = new AttributeList();
        for (String name : names) {
            attributeOf(name, series).ifPresent(value -> found.add(new Attribute(name, value)));
        }
        return found;
    }

    /** With no series there is no value, which is not the same as 0. */
    private Optional<Object> attributeOf(String name, Map<List<String>, Double> series) {
        return switch (name) {
            case VALUE ->
                Optional.of(series.values().stream().reduce(Double::sum).orElse(Double.NaN));
            case MAX -> Optional.of(series.values().stream().reduce(Double::max).orElse(Double.NaN));
            case SERIES -> metric.labels().isEmpty() ? Optional.empty() : Optional.of(table(series));
            default -> Optional.empty();
        };
    }

    private TabularData table(Map<List<String>, Double> series) {
        String[] index = metric.labels().toArray(String[]::new);
        String[] columns = Stream.concat(Stream.of(index), Stream.of(VALUE)).toArray(String[]::new);
        OpenType<?>[] types = Stream.of(columns)
                .map(column -> column.equals(VALUE) ? SimpleType.DOUBLE : SimpleType.STRING)
                .toArray(OpenType<?>[]::new);
        try {
            CompositeType row = new CompositeType(metric.name(), "One series", columns, columns, types);
            TabularData table = new TabularDataSupport(new TabularType(metric.name(), "All series", row, index));
            for (Map.Entry<List<String>, Double> each : series.entrySet()) {
                Object[] cells = Stream.concat(each.getKey().stream(), Stream.of(each.getValue()))
                        .toArray();
                table.put(new CompositeDataSupport(row, columns, cells));
            }
            return table;
        } catch (OpenDataException e) {
            throw new IllegalStateException("A metric's labels are distinct, and in lower case", e);
        }
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        throw new AttributeNotFoundException(attribute.getName() + " is read-only");
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        return new AttributeList();
    }

    @Override
    public Object invoke(String operation, Object[] arguments, String[] signature) throws ReflectionException {
        throw new ReflectionException(new NoSuchMethodException(operation));
    }
}
