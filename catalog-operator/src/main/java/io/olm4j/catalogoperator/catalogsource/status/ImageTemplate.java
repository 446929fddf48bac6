package io.olm4j.catalogoperator.catalogsource.status;

import io.olm4j.image.ImageReference;
import java.util.List;

/** An image reference that follows the version of Kubernetes. */
public record ImageTemplate(String image) {
    public static final String ANNOTATION = "olm.catalogImageTemplate";

    /** {@code gitVersion} is the API server's own, such as {@code v1.34.2-eks-1}. */
    public static ImageTemplate expand(String template, String gitVersion) {
        String[] numbers = gitVersion.replaceFirst("^v", "").split("\\D", -1);
        List<String> names = List.of("{kube_major_version}", "{kube_minor_version}", "{kube_patch_version}");
        String image = template;
        for (int i = 0; i < Math.min(numbers.length, names.size()); i++) {
            image = image.replace(names.get(i), numbers[i]);
        }
        return new ImageTemplate(image);
    }

    public boolean resolved() {
        return ImageReference.isValid(image);
    }
}
