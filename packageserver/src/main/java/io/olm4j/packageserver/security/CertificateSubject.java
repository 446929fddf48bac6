package io.olm4j.packageserver.security;

import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import javax.naming.NamingException;
import javax.naming.directory.Attribute;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;

/** The parts of a certificate's subject that Kubernetes reads. A missing common name is empty. */
record CertificateSubject(String commonName, List<String> organizations) {

    static CertificateSubject of(X509Certificate certificate) {
        try {
            LdapName name = new LdapName(certificate.getSubjectX500Principal().getName());
            List<String> commonNames = values(name, "CN");
            return new CertificateSubject(commonNames.isEmpty() ? "" : commonNames.getLast(), values(name, "O"));
        } catch (NamingException _) {
            return new CertificateSubject("", List.of());
        }
    }

    /** Go puts several organizations into one part of the name, and OpenSSL gives each its own. */
    private static List<String> values(LdapName name, String type) throws NamingException {
        List<String> values = new ArrayList<>();
        for (Rdn part : name.getRdns()) {
            Attribute attribute = part.toAttributes().get(type);
            if (attribute != null) {
                Collections.list(attribute.getAll()).stream()
                        .filter(String.class::isInstance)
                        .forEach(value -> values.add((String) value));
            }
        }
        return values;
    }
}
