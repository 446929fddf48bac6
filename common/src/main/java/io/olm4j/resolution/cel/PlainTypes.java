package io.olm4j.resolution.cel;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.projectnessie.cel.common.types.BoolT;
import org.projectnessie.cel.common.types.BytesT;
import org.projectnessie.cel.common.types.DoubleT;
import org.projectnessie.cel.common.types.Err;
import org.projectnessie.cel.common.types.IntT;
import org.projectnessie.cel.common.types.ListT;
import org.projectnessie.cel.common.types.MapT;
import org.projectnessie.cel.common.types.NullT;
import org.projectnessie.cel.common.types.StringT;
import org.projectnessie.cel.common.types.TypeT;
import org.projectnessie.cel.common.types.UintT;
import org.projectnessie.cel.common.types.ref.FieldType;
import org.projectnessie.cel.common.types.ref.Type;
import org.projectnessie.cel.common.types.ref.TypeAdapterSupport;
import org.projectnessie.cel.common.types.ref.TypeRegistry;
import org.projectnessie.cel.common.types.ref.Val;

/** CEL's built-in types and no others. The library's own registry describes protobuf messages by reflection. */
final class PlainTypes implements TypeRegistry {

    private final Map<String, Type> builtIn = Stream.of(
                    BoolT.BoolType,
                    BytesT.BytesType,
                    DoubleT.DoubleType,
                    IntT.IntType,
                    ListT.ListType,
                    MapT.MapType,
                    NullT.NullType,
                    StringT.StringType,
                    TypeT.TypeType,
                    UintT.UintType)
            .collect(Collectors.toUnmodifiableMap(Type::typeName, type -> type));

    @Override
    public Val nativeToValue(@Nullable Object value) {
        Val converted = value instanceof Val val ? val : TypeAdapterSupport.maybeNativeToValue(this, value);
        return converted != null ? converted : Err.newErr("unsupported value");
    }

    @Override
    public @Nullable Val findIdent(String name) {
        return builtIn.get(name);
    }

    @Override
    public Val enumValue(String name) {
        return Err.newErr("unknown enum %s", name);
    }

    @Override
    public com.google.api.expr.v1alpha1.@Nullable Type findType(String name) {
        return null;
    }

    @Override
    public @Nullable FieldType findFieldType(String messageType, String fieldName) {
        return null;
    }

    @Override
    public Val newValue(String typeName, Map<String, Val> fields) {
        return Err.newErr("unknown type %s", typeName);
    }

    @Override
    public TypeRegistry copy() {
        return this;
    }

    @Override
    public void register(Object type) {
        throw new UnsupportedOperationException("rules see only the built-in types");
    }

    @Override
    public void registerType(Type... types) {
        throw new UnsupportedOperationException("rules see only the built-in types");
    }
}
