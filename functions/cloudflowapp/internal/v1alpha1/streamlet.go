package v1alpha1

// Streamlet is one stage of an application.
type Streamlet struct {
	// What the blueprint calls it.
	Name string `json:"name,omitempty"`
	// What its code declares.
	// +optional
	Descriptor Descriptor `json:"descriptor"`
}

// Descriptor is what the build found in a streamlet's code.
type Descriptor struct {
	// The JVM class that was examined.
	ClassName string `json:"class_name"`
	// The engine that it is written for, such as akka, spark or flink.
	Runtime string `json:"runtime"`
	// Free text, which nothing reads.
	Description string `json:"description,omitempty"`
	// Free tags, which nothing reads.
	Labels []string `json:"labels,omitempty"`
	// Capabilities that it asks of its runtime, such as a server port.
	Attributes []Attribute `json:"attributes,omitempty"`
	// The settings that a user can give it.
	ConfigParameters []ConfigParameter `json:"config_parameters,omitempty"`
	// The storage that its pods get.
	VolumeMounts []VolumeMount `json:"volume_mounts,omitempty"`
	// The ports that it reads from.
	Inlets []Port `json:"inlets,omitempty"`
	// The ports that it writes to.
	Outlets []Port `json:"outlets,omitempty"`
}

// Attribute is a capability that a streamlet asks for.
type Attribute struct {
	// Which capability.
	AttributeName string `json:"attribute_name,omitempty"`
	// Where in its configuration the streamlet finds the capability's value.
	ConfigPath string `json:"config_path,omitempty"`
}

// ConfigParameter is a setting that the command line checks before it deploys.
type ConfigParameter struct {
	// The setting's name.
	Key string `json:"key,omitempty"`
	// Help for whoever sets it.
	Description string `json:"description,omitempty"`
	// What sort of value it takes, such as string or int32.
	ValidationType string `json:"validation_type,omitempty"`
	// A regular expression that a value must match.
	ValidationPattern string `json:"validation_pattern,omitempty"`
	// What it is when nobody sets it.
	DefaultValue string `json:"default_value,omitempty"`
}

// Port is an inlet or an outlet.
type Port struct {
	// Its key in port_mappings.
	Name string `json:"name,omitempty"`
	// The shape of its records.
	Schema *Schema `json:"schema,omitempty"`
}

// Schema identifies a record type.
type Schema struct {
	// The record type's full name.
	Name string `json:"name,omitempty"`
	// How records are encoded, such as avro.
	Format string `json:"format,omitempty"`
	// A hash by which two ports are seen to fit.
	Fingerprint string `json:"fingerprint,omitempty"`
	// The definition itself, which only older builds write.
	Schema string `json:"schema,omitempty"`
}
