package io.olm4j.crd;

import static java.util.Objects.requireNonNull;

import io.fabric8.crd.generator.annotation.AdditionalPrinterColumn;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.crdv2.generator.CRDPostProcessor;
import io.fabric8.crdv2.generator.CustomResourceInfo;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.api.model.apiextensions.v1.JSONSchemaProps;
import io.olm4j.api.catalogsource.CatalogSource;
import io.olm4j.api.csv.ClusterServiceVersion;
import io.olm4j.api.installplan.InstallPlan;
import io.olm4j.api.installpolicy.InstallPolicy;
import io.olm4j.api.olmconfig.OlmConfig;
import io.olm4j.api.operator.Operator;
import io.olm4j.api.operatorcondition.OperatorCondition;
import io.olm4j.api.operatorcondition.OperatorConditionV1;
import io.olm4j.api.operatorgroup.OperatorGroup;
import io.olm4j.api.operatorgroup.OperatorGroupV1Alpha2;
import io.olm4j.api.release.Release;
import io.olm4j.api.subscription.Subscription;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Generates the CRDs from the model, and adds what the generator has no annotation for. The build runs it. */
public final class CrdWriter implements CRDPostProcessor {

    private static final List<Class<? extends HasMetadata>> KINDS = List.of(
            CatalogSource.class,
            ClusterServiceVersion.class,
            InstallPlan.class,
            InstallPolicy.class,
            OlmConfig.class,
            Operator.class,
            OperatorCondition.class,
            OperatorConditionV1.class,
            OperatorGroup.class,
            OperatorGroupV1Alpha2.class,
            Release.class,
            Subscription.class);

    /** Writes one file for each CRD into the folder that the only argument names. */
    public static void main(String[] arguments) throws IOException {
        CRDGenerator generator = new CRDGenerator()
                .withPostProcessor(new CrdWriter())
                .inOutputDir(Files.createDirectories(Path.of(arguments[0])).toFile());
        KINDS.forEach(kind -> generator.customResources(CustomResourceInfo.fromClass(kind)));
        generator.generate();
    }

    @Override
    public HasMetadata process(HasMetadata generated, String crdSpecVersion) {
        CustomResourceDefinition crd = (CustomResourceDefinition) generated;
        String kind = crd.getSpec().getNames().getKind();
        crd.getSpec().getNames().setListKind(kind + "List");
        for (CustomResourceDefinitionVersion version : crd.getSpec().getVersions()) {
            JSONSchemaProps schema = version.getSchema().getOpenAPIV3Schema();
            orderColumns(kind, version);
            declareEnvelope(kind, schema);
            declareListTypes(kind + "/" + version.getName(), schema);
        }
        return crd;
    }

    /** The generator sorts columns by path, but scripts read kubectl's output by position. */
    private static void orderColumns(String kind, CustomResourceDefinitionVersion version) {
        List<String> declared = KINDS.stream()
                .filter(type -> HasMetadata.getKind(type).equals(kind))
                .flatMap(type -> Arrays.stream(type.getAnnotationsByType(AdditionalPrinterColumn.class)))
                .map(AdditionalPrinterColumn::name)
                .toList();
        version.getAdditionalPrinterColumns()
                .sort(Comparator.comparingInt(column -> declared.indexOf(column.getName())));
    }

    private static void declareEnvelope(String kind, JSONSchemaProps schema) {
        schema.getProperties().put("apiVersion", typed("string"));
        schema.getProperties().put("kind", typed("string"));
        schema.getProperties().put("metadata", typed("object"));
        if (!kind.equals("Operator")) {
            List<String> required = new ArrayList<>(schema.getRequired());
            required.addFirst("metadata");
            schema.setRequired(required);
        }
    }

    /** Server-side apply merges these lists by item instead of replacing them. */
    private static void declareListTypes(String kindAndVersion, JSONSchemaProps schema) {
        if (kindAndVersion.equals("CatalogSource/v1alpha1")) {
            JSONSchemaProps conditions = field(schema, "status", "conditions");
            conditions.setXKubernetesListType("map");
            conditions.setXKubernetesListMapKeys(List.of("type"));
        } else if (kindAndVersion.equals("OperatorGroup/v1")) {
            field(schema, "spec", "targetNamespaces").setXKubernetesListType("set");
            field(schema, "status", "namespaces").setXKubernetesListType("set");
        }
    }

    private static JSONSchemaProps field(JSONSchemaProps schema, String section, String name) {
        return requireNonNull(requireNonNull(schema.getProperties().get(section))
                .getProperties()
                .get(name));
    }

    private static JSONSchemaProps typed(String type) {
        JSONSchemaProps schema = new JSONSchemaProps();
        schema.setType(type);
        return schema;
    }
}
