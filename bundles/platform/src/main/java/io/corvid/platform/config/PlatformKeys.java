package io.corvid.platform.config;

import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/** The platform's own settings. It reads them before any bundle's jar, from {@link Settings} and {@link Profiles}. */
@ObjectClassDefinition(name = "A node", description = "What it runs.", pid = PlatformKeys.PID)
@interface PlatformKeys {
    String PID = "corvid.platform";

    @AttributeDefinition(
            description = "The features that it runs, with commas. `corvid feature list` shows what this release has.")
    String corvid_features() default Settings.USUAL_FEATURES;

    @AttributeDefinition(description = "[Profiles](profiles.md), with commas, as with `--profile`.")
    String corvid_profiles();

    @AttributeDefinition(
            description = "Bundles, with commas, without whose [authorizers](access.md#when-an-authorizer-fails) no "
                    + "client is served, installed or not.")
    String corvid_authorizers();

    @AttributeDefinition(description = "The node's keytab, under the profile [`kerberos`](login-kerberos.md).")
    String corvid_kerberos_keytab();

    @AttributeDefinition(description = "The node's name in that keytab, such as `kafka/HOST@REALM`.")
    String corvid_kerberos_principal();

    @AttributeDefinition(
            description = "Patterns, with commas, of the placeholders that may arrive [over the "
                    + "network](secrets.md#over-the-network). Default: none.")
    String corvid_secrets_network_allowed();
}
