package io.corvid.authorizer.restricted.policy;

import static java.util.Objects.requireNonNullElse;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A range of IPv4 or IPv6 addresses. */
record Network(InetAddress base, int bits) {
    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";

    /** Only what the JDK reads as an address, and so never looks up as a name. */
    private static final Pattern FORM = Pattern.compile(
            "(?:(" + OCTET + "(?:\\." + OCTET + "){3})|([\\p{XDigit}.]*:[\\p{XDigit}:.]+))(?:/(\\d{1,3}))?");

    /** Throws {@link IllegalArgumentException} with words for the user. */
    static Network parse(String text) {
        Matcher parts = FORM.matcher(text);
        InetAddress base =
                parts.matches() ? address(requireNonNullElse(parts.group(1), "[" + parts.group(2) + "]")) : null;
        if (base == null || (parts.group(2) != null && base instanceof Inet4Address)) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a network. Write one as 10.1.0.0/16 or 2001:db8::/32");
        }
        int width = base.getAddress().length * Byte.SIZE;
        int bits = parts.group(3) == null ? width : Integer.parseInt(parts.group(3));
        if (bits > width) {
            throw new IllegalArgumentException(
                    "the mask of " + text + " is longer than its address. The most is /" + width);
        }
        BigInteger number = new BigInteger(1, base.getAddress());
        if (number.signum() != 0 && number.getLowestSetBit() < width - bits) {
            throw new IllegalArgumentException(text + " has bits set beyond its mask. Write the network's first "
                    + "address, or the one address with no mask");
        }
        return new Network(base, bits);
    }

    private static @Nullable InetAddress address(String literal) {
        try {
            return InetAddress.getByName(literal);
        } catch (UnknownHostException malformed) {
            return null;
        }
    }

    boolean contains(InetAddress address) {
        byte[] ours = base.getAddress();
        byte[] theirs = address.getAddress();
        int whole = bits / Byte.SIZE;
        int rest = bits % Byte.SIZE;
        return ours.length == theirs.length
                && Arrays.equals(ours, 0, whole, theirs, 0, whole)
                && (rest == 0 || ((ours[whole] ^ theirs[whole]) & 0xff) >> (Byte.SIZE - rest) == 0);
    }

    @Override
    public String toString() {
        return base.getHostAddress() + "/" + bits;
    }
}
