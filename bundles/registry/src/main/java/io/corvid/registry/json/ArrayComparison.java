package io.corvid.registry.json;

import org.jspecify.annotations.Nullable;

/** Compares what two schemas ask of an array's items. */
final class ArrayComparison {
    private final Comparison comparison;
    private final Findings findings;
    private final Site site;

    ArrayComparison(Comparison comparison, Findings findings) {
        this.comparison = comparison;
        this.findings = findings;
        site = findings.site();
    }

    void compare(Rules.ForArrays writer, Rules.ForArrays reader) {
        if (reader.unique() && !writer.unique()) {
            findings.add("UNIQUE_ITEMS_ADDED", site.at("uniqueItems"), Change.KEYWORD, "uniqueItems", true, false);
        }
        int positions = Math.max(writer.tuple().size(), reader.tuple().size());
        comparison.budget().spend(10L * positions);
        for (int i = 0; i < positions; i++) {
            if (i >= writer.tuple().size()) {
                compareAdded(i, writer.rest(), reader.tuple().get(i));
            } else if (i >= reader.tuple().size()) {
                compareRemoved(i, writer.tuple().get(i), reader.rest());
            } else {
                findings.addAll(
                        comparison.of(writer.tuple().get(i), reader.tuple().get(i)));
            }
        }
        compareRest(writer.rest(), reader.rest(), !reader.tuple().isEmpty());
        if (reader.contains() != null && writer.contains() == null) {
            findings.add("CONTAINS_ADDED", site.at("contains"), Change.SUBSCHEMA, "contains");
        } else {
            comparison.compareKeyword("CONTAINS_ADDED", "contains", writer.contains(), reader.contains(), findings);
        }
    }

    private void compareAdded(int index, @Nullable Shape cover, Shape item) {
        if (comparison.fits(cover, item)) {
            return;
        }
        Site place = site.at("items").at(index);
        if (cover == null || cover.allowsAll()) {
            findings.add("ITEM_ADDED_TO_OPEN_CONTENT_MODEL", place, Change.ITEM_ONLY_READ, index);
        } else {
            findings.add(
                    "ITEM_ADDED_NOT_COVERED_BY_PARTIALLY_OPEN_CONTENT_MODEL",
                    place,
                    Change.NOT_COVERED,
                    "item " + index);
        }
    }

    private void compareRemoved(int index, Shape item, @Nullable Shape cover) {
        if (cover == null || comparison.fits(item, cover)) {
            return;
        }
        Site place = site.at("items").at(index);
        if (cover.allowsNothing()) {
            findings.add("ITEM_REMOVED_FROM_CLOSED_CONTENT_MODEL", place, Change.ITEM_ONLY_WRITTEN, index);
        } else {
            findings.add(
                    "ITEM_REMOVED_NOT_COVERED_BY_PARTIALLY_OPEN_CONTENT_MODEL",
                    place,
                    Change.NOT_COVERED,
                    "item " + index);
        }
    }

    private void compareRest(@Nullable Shape writer, @Nullable Shape reader, boolean afterTuple) {
        if (!afterTuple) {
            comparison.compareKeyword("ITEMS_ADDED", "items", writer, reader, findings);
        } else if (reader != null && reader.allowsNothing() && !comparison.fits(writer, reader)) {
            findings.add("ADDITIONAL_ITEMS_REMOVED", site.at("additionalItems"), Change.SUBSCHEMA, "additionalItems");
        } else {
            Shape restricting = writer == null || writer.allowsAll() ? null : writer;
            comparison.compareKeyword("ADDITIONAL_ITEMS_NARROWED", "additionalItems", restricting, reader, findings);
        }
    }
}
