package io.corvid.bom;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.cyclonedx.Version;
import org.cyclonedx.exception.GeneratorException;
import org.cyclonedx.exception.ParseException;
import org.cyclonedx.generators.BomGeneratorFactory;
import org.cyclonedx.model.Bom;
import org.cyclonedx.model.Component;
import org.cyclonedx.model.Dependency;
import org.cyclonedx.model.Evidence;
import org.cyclonedx.model.ExternalReference;
import org.cyclonedx.model.Hash;
import org.cyclonedx.model.License;
import org.cyclonedx.model.LicenseChoice;
import org.cyclonedx.model.LicenseItem;
import org.cyclonedx.model.Metadata;
import org.cyclonedx.model.component.evidence.Occurrence;
import org.cyclonedx.parsers.JsonParser;
import org.cyclonedx.util.BomUtils;
import org.cyclonedx.util.LicenseResolver;

/** An inventory as a CycloneDX document. It has no time and no serial number, which would differ between builds. */
final class CycloneDx {
    private static final Version FORMAT = Version.VERSION_16;

    private CycloneDx() {}

    static String json(String version, Map<Shipped, ? extends Collection<Shipped.Place>> inventory)
            throws IOException, GeneratorException {
        Component product = new Component();
        product.setType(Component.Type.APPLICATION);
        product.setBomRef("corvid");
        product.setName("corvid");
        product.setVersion(version);
        product.setLicenses(licences(List.of(new Library.Licence("Apache-2.0", ""))));
        Metadata metadata = new Metadata();
        metadata.setTimestamp(null);
        metadata.setComponent(product);

        Bom bom = new Bom();
        bom.setMetadata(metadata);
        Dependency contents = new Dependency(product.getBomRef());
        for (Map.Entry<Shipped, ? extends Collection<Shipped.Place>> entry : inventory.entrySet()) {
            bom.addComponent(component(entry.getKey(), entry.getValue()));
            contents.addDependency(new Dependency(entry.getKey().purl()));
        }
        bom.addDependency(contents);
        String json = BomGeneratorFactory.createJson(FORMAT, bom).toJsonString() + "\n";
        List<ParseException> faults = new JsonParser().validate(json.getBytes(UTF_8), FORMAT);
        if (!faults.isEmpty()) {
            throw new IOException("The bill of materials does not meet CycloneDX's schema: " + faults);
        }
        return json;
    }

    private static Component component(Shipped shipped, Collection<Shipped.Place> places) throws IOException {
        Library library = shipped.library();
        Component component = new Component();
        component.setType(Component.Type.LIBRARY);
        component.setBomRef(shipped.purl());
        component.setPurl(shipped.purl());
        component.setGroup(library.group());
        component.setName(library.artifact());
        component.setVersion(library.version());
        component.setLicenses(licences(library.licences()));
        if (places.stream().anyMatch(Shipped.Place::whole)) {
            component.setHashes(
                    BomUtils.calculateHashes(shipped.jar().toFile(), FORMAT, List.of(Hash.Algorithm.SHA_256)));
        }
        if (!library.website().isEmpty()) {
            ExternalReference website = new ExternalReference();
            website.setType(ExternalReference.Type.WEBSITE);
            website.setUrl(library.website());
            component.addExternalReference(website);
        }
        Evidence evidence = new Evidence();
        for (Shipped.Place place : places) {
            Occurrence occurrence = new Occurrence();
            occurrence.setLocation(place.path());
            evidence.addOccurrence(occurrence);
        }
        component.setEvidence(evidence);
        return component;
    }

    /** By its SPDX id where its name or its address is a known one's, and otherwise as the POM has it. */
    private static LicenseChoice licences(List<Library.Licence> declared) {
        LicenseChoice choice = new LicenseChoice();
        for (Library.Licence given : declared) {
            License licence = new License();
            Stream.of(given.name(), given.url())
                    // A bare "BSD" may be any of them, and the resolver would guess.
                    .filter(text -> !text.matches("|(The )?BSD( License)?"))
                    .map(text -> LicenseResolver.resolve(text, false))
                    .filter(Objects::nonNull)
                    .flatMap(known -> known.getItems().stream())
                    .map(LicenseItem::getLicense)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .ifPresentOrElse(known -> licence.setId(known.getId()), () -> licence.setName(given.name()));
            choice.addLicense(licence);
        }
        return choice;
    }
}
