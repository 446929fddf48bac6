package io.olm4j.catalogoperator.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.olm4j.catalog.Property;
import io.olm4j.catalogclient.EntryProperties;
import io.olm4j.grpc.Bundle;
import io.olm4j.grpc.Dependency;
import io.olm4j.grpc.GroupVersionKind;
import org.junit.jupiter.api.Test;

class EntryPropertiesTest {
    private static final GroupVersionKind API = GroupVersionKind.newBuilder()
            .setGroup("g")
            .setVersion("v1")
            .setKind("K")
            .build();
    private static final String API_JSON = "{\"group\":\"g\",\"kind\":\"K\",\"version\":\"v1\"}";

    private final Bundle.Builder bundle =
            Bundle.newBuilder().setPackageName("p").setVersion("1.0.0");

    @Test
    void anOldServersApisBecomeProperties() {
        assertThat(EntryProperties.of(
                        bundle.addProvidedApis(API).addRequiredApis(API).build()))
                .containsExactly(
                        new Property("olm.gvk", API_JSON),
                        new Property("olm.gvk.required", API_JSON),
                        new Property("olm.package", "{\"packageName\":\"p\",\"version\":\"1.0.0\"}"));
    }

    @Test
    void aDependencyThatIsAPropertyTooCountsOnce() {
        String required = "{\"versionRange\":\">1.0.0\",\"packageName\":\"q\"}";
        bundle.addPropertiesBuilder().setType("olm.package.required").setValue(required);
        bundle.addDependencies(Dependency.newBuilder()
                .setType("olm.package")
                .setValue("{\"packageName\":\"q\",\"version\":\">1.0.0\"}"));
        assertThat(EntryProperties.of(bundle.build()))
                .extracting(Property::type)
                .containsExactly("olm.package.required", "olm.package");
    }
}
