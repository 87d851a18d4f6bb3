package io.corvid.credentials;

import java.io.IOException;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import org.jspecify.annotations.Nullable;

/** ZooKeeper takes its logins from the JVM's JAAS configuration alone. This adds one there from a setting. */
public final class ZooKeeperLogin extends Configuration {
    public static final String KEY = "zookeeper.sasl.jaas.config";

    private static final String QUOTED = "\"(?:[^\"\\\\]|\\\\.)*+\"";
    private static final Pattern OPTION = Pattern.compile("\\s+([\\w.-]+)\\s*=\\s*(" + QUOTED + "|[^\\s;\"]+)");
    private static final Pattern LOGIN = Pattern.compile("\\s*([\\w.$]+)\\s+required((?:" + OPTION + ")*+)\\s*;\\s*");

    private final Set<String> sections;
    private final AppConfigurationEntry login;

    private ZooKeeperLogin(Set<String> sections, AppConfigurationEntry login) {
        this.sections = sections;
        this.login = login;
    }

    /** Without a text, the JAAS file alone counts. The exception's message is for the user. */
    public static void install(@Nullable String text, String... sections) throws IOException {
        Configuration.setConfiguration(text == null ? null : new ZooKeeperLogin(Set.of(sections), parse(text)));
    }

    static AppConfigurationEntry parse(String text) throws IOException {
        Matcher login = LOGIN.matcher(text);
        if (!login.matches()) {
            throw new IOException(
                    KEY + " is not of the form MODULE required NAME=\"VALUE\";. Check its quotes and its semicolon");
        }
        Map<String, String> options = new HashMap<>();
        OPTION.matcher(login.group(2))
                .results()
                .forEach(option -> options.put(
                        option.group(1),
                        option.group(2).replaceAll("^\"|\"$", "").translateEscapes()));
        return new AppConfigurationEntry(
                login.group(1), AppConfigurationEntry.LoginModuleControlFlag.REQUIRED, options);
    }

    @Override
    public AppConfigurationEntry @Nullable [] getAppConfigurationEntry(String section) {
        try {
            return sections.contains(section)
                    ? new AppConfigurationEntry[] {login}
                    : Configuration.getInstance("JavaLoginConfig", null).getAppConfigurationEntry(section);
        } catch (NoSuchAlgorithmException e) {
            throw new SecurityException("The JAAS file cannot be read", e);
        }
    }
}
