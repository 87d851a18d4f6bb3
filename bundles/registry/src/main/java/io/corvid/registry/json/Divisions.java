package io.corvid.registry.json;

import java.math.BigDecimal;

/** What {@code multipleOf} costs. */
final class Divisions {
    private Divisions() {}

    /** In steps of a {@link Budget}: it grows with the square of the digits, exponents written out. */
    static long cost(BigDecimal dividend, BigDecimal divisor) {
        long digits = digits(dividend) + digits(divisor);
        return 20 + digits * digits / 8;
    }

    private static long digits(BigDecimal number) {
        return number.precision() + Math.abs((long) number.scale());
    }
}
