package io.corvid.registry.json;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONObject;
import org.jspecify.annotations.Nullable;

/** One descent through a record, which stops at the first fault and pays for all that it does. */
final class Validation {
    private static final int VISIT_COST = 10;
    /** The checks of these formats take more than linear time on some texts. */
    private static final Set<String> COSTLY_FORMATS = Set.of("email", "hostname", "regex", "uri-template");

    private final Budget budget;

    Validation(Budget budget) {
        this.budget = budget;
    }

    @Nullable
    Fault check(@Nullable Shape shape, Object value) {
        if (shape == null) {
            return null;
        }
        budget.spend(VISIT_COST);
        budget.descend();
        Fault fault;
        if (shape instanceof Shape.Link link) {
            fault = check(link.target(), value);
        } else if (shape instanceof Shape.Combination all && all.combinator() == Shape.Combinator.ALL_OF) {
            fault = checkAll(all.branches(), value);
        } else if (shape instanceof Shape.Combination union) {
            fault = checkUnion(union, value);
        } else {
            fault = checkPlain((Shape.Plain) shape, value);
        }
        budget.ascend();
        return fault;
    }

    private @Nullable Fault checkAll(List<Shape> shapes, Object value) {
        Fault fault = null;
        for (int i = 0; fault == null && i < shapes.size(); i++) {
            fault = check(shapes.get(i), value);
        }
        return fault;
    }

    /** If no branch fits, the one that got furthest into the value most likely has the fault that matters. */
    private @Nullable Fault checkUnion(Shape.Combination union, Object value) {
        Fault furthest = Fault.of(union.site(), union.combinator().keyword(), "no branch fits");
        boolean matched = false;
        for (Shape branch : union.branches()) {
            Fault fault = check(branch, value);
            if (fault != null) {
                furthest = fault.path().size() > furthest.path().size() ? fault : furthest;
            } else if (union.combinator() == Shape.Combinator.ANY_OF) {
                return null;
            } else if (matched) {
                return Fault.of(union.site(), "oneOf", "several branches fit");
            } else {
                matched = true;
            }
        }
        return matched ? null : furthest;
    }

    private @Nullable Fault checkPlain(Shape.Plain plain, Object value) {
        Site site = plain.site();
        JsonType type = JsonType.of(value);
        Set<String> values = plain.values();
        if (values != null && !(type.isIn(plain.types()) && values.contains(identity(value)))) {
            return Fault.of(site, site.json().has("enum") ? "enum" : "const", "");
        }
        if (!type.isIn(plain.types())) {
            return site.json().isBoolean()
                    ? Fault.of(site, "false", "nothing is allowed here")
                    : Fault.of(site, "type", "found " + type);
        }
        Fault fault = switch (type) {
            case INTEGER, NUMBER -> checkNumber(site, plain.numbers(), (BigDecimal) value);
            case STRING -> checkString(site, plain.strings(), (String) value);
            case ARRAY -> checkArray(site, plain.arrays(), (JSONArray) value);
            case OBJECT -> checkObject(site, plain.objects(), (JSONObject) value);
            case NULL, BOOLEAN -> null;
        };
        return fault == null ? checkLogic(site, plain.logic(), value) : fault;
    }

    private @Nullable Fault checkLogic(Site site, Rules.Logic logic, Object value) {
        if (logic.not() != null && check(logic.not(), value) == null) {
            return Fault.of(site, "not", "");
        }
        return check(check(logic.condition(), value) == null ? logic.then() : logic.otherwise(), value);
    }

    private @Nullable Fault checkNumber(Site site, Rules.ForNumbers rules, BigDecimal number) {
        BigDecimal step = rules.multipleOf();
        budget.spend(step == null ? number.precision() : Divisions.cost(number, step));
        return rules.assertions().faultIn(number, site, budget);
    }

    private @Nullable Fault checkString(Site site, Rules.ForStrings rules, String text) {
        long length = text.length();
        String format = rules.format();
        budget.spend(format == null ? length / 8 : length * (COSTLY_FORMATS.contains(format) ? 4 + length / 4 : 2));
        Fault fault = rules.assertions().faultIn(text, site, budget);
        BoundedPattern pattern = rules.pattern();
        if (fault == null && pattern != null && !pattern.isFoundIn(text, budget)) {
            return Fault.of(site, "pattern", "");
        }
        return fault;
    }

    private @Nullable Fault checkArray(Site site, Rules.ForArrays rules, JSONArray array) {
        Fault fault = rules.assertions().faultIn(array, site, budget);
        List<Shape> tuple = rules.tuple();
        int checked = rules.rest() == null ? Math.min(tuple.size(), array.length()) : array.length();
        for (int i = 0; fault == null && i < checked; i++) {
            Fault inItem = check(i < tuple.size() ? tuple.get(i) : rules.rest(), array.get(i));
            fault = inItem == null ? null : under(Integer.toString(i), inItem);
        }
        if (fault != null) {
            return fault;
        }
        if (rules.unique() && hasRepeats(array)) {
            return Fault.of(site, "uniqueItems", "");
        }
        return rules.contains() == null || contains(array, rules.contains()) ? null : Fault.of(site, "contains", "");
    }

    private boolean hasRepeats(JSONArray array) {
        Set<String> seen = new HashSet<>();
        for (Object item : array) {
            if (!seen.add(identity(item))) {
                return true;
            }
        }
        return false;
    }

    private boolean contains(JSONArray array, Shape wanted) {
        for (Object item : array) {
            if (check(wanted, item) == null) {
                return true;
            }
        }
        return false;
    }

    private @Nullable Fault checkObject(Site site, Rules.ForObjects rules, JSONObject object) {
        Fault fault = rules.assertions().faultIn(object, site, budget);
        if (fault != null) {
            return fault;
        }
        for (String key : object.keySet()) {
            fault = checkMember(site, rules, key, object.get(key));
            if (fault != null) {
                return under(rules.properties().containsKey(key) ? key : Fault.UNDECLARED, fault);
            }
            fault = check(rules.dependencies().shapes().get(key), object);
            if (fault != null) {
                return fault;
            }
        }
        return null;
    }

    private @Nullable Fault checkMember(Site site, Rules.ForObjects rules, String key, Object value) {
        budget.spend(VISIT_COST + key.length() / 8);
        if (check(rules.names(), key) != null) {
            return Fault.of(site, "propertyNames", "");
        }
        Shape declared = rules.properties().get(key);
        List<Shape> matching = rules.matching(key, budget);
        if (declared == null && matching.isEmpty()) {
            return check(rules.additional(), value);
        }
        Fault fault = check(declared, value);
        return fault == null ? checkAll(matching, value) : fault;
    }

    private Fault under(String key, Fault fault) {
        budget.spend(VISIT_COST + fault.path().size() / 8);
        return fault.under(key);
    }

    private String identity(Object value) {
        String identity = JsonValues.identity(value);
        budget.spend(VISIT_COST + 2L * identity.length());
        return identity;
    }
}
