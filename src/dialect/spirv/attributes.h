// SPIR-V's attributes, and the enums that only they and the ops on modules and memory name.
#pragma once
#include "dialect/spirv/types.h"

extern const Enum spirv_memory_access, spirv_linkage_type, spirv_load_cache_control, spirv_store_cache_control;
extern const Enum spirv_version, spirv_capability, spirv_ext, spirv_client_api, spirv_vendor, spirv_device_type;

// The cases that code asks about.
enum {
  STORAGE_PRIVATE = 6,
  STORAGE_FUNCTION = 7,
  STORAGE_GENERIC = 8,
  STORAGE_PUSH_CONSTANT = 9,
  STORAGE_PHYSICAL = 5349
};
enum {
  DECORATION_RESTRICT = 19,
  DECORATION_ALIASED = 20,
  DECORATION_RESTRICT_POINTER = 5355,
  DECORATION_ALIASED_POINTER = 5356
};
enum { ACCESS_VOLATILE = 1 << 0, ACCESS_ALIGNED = 1 << 1, ACCESS_MAKE_VISIBLE = 1 << 4 };

// An attribute written `<name = value, ...>`. Its term has a child for each field, NULL if absent or at its default.
typedef struct {
  TermClass term_class;
  const struct RecordField *fields;
  uint32_t field_count;
} RecordClass;

extern const RecordClass spirv_entry_point_abi, spirv_linkage, spirv_resource_limits, spirv_coop_matrix_props_khr,
    spirv_coop_matrix_props_nv, spirv_cache_control_load, spirv_cache_control_store;
extern const TermClass spirv_vce;               // number: version; children: arrays of capabilities and of extensions
extern const TermClass spirv_target_env;        // children: vce, resource limits; data: the device
extern const TermClass spirv_interface_var_abi; // data: descriptor set, binding, storage class or -1

#define SPIRV_ATTRIBUTE_CLASSES                                                                                        \
  &spirv_vce, &spirv_target_env, &spirv_interface_var_abi, &spirv_entry_point_abi.term_class,                          \
      &spirv_linkage.term_class, &spirv_resource_limits.term_class, &spirv_coop_matrix_props_khr.term_class,           \
      &spirv_coop_matrix_props_nv.term_class, &spirv_cache_control_load.term_class,                                    \
      &spirv_cache_control_store.term_class

static inline bool attr_is_of(Attr attr, const TermClass *term_class) {
  return attr->kind == ATTR_DIALECT && attr->term_class == term_class;
}

// A pointer into physical storage, or an array of them. Whatever declares one must say whether it may alias.
static inline bool is_physical_pointer(Type type) {
  if (type_is_of(type, &spirv_array)) type = type->type;
  return type_is_of(type, &spirv_ptr) && type->number == STORAGE_PHYSICAL;
}

// Whether a `linkage_attributes`, or NULL, says that the definition is in another module.
bool spirv_is_imported(Attr linkage);
