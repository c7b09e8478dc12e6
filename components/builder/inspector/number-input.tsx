import { Input } from "@/components/ui/input";

interface NumberInputProps {
  value: number | undefined;
  onChange: (value: number | undefined) => void;
  /** What applies while the field is empty. */
  fallback: number | string;
}

/** A number out of range is passed on like any other. The playbook's checks then say what is wrong. */
export function NumberInput({ value, onChange, fallback }: NumberInputProps) {
  return (
    <Input
      type="number"
      value={value ?? ""}
      placeholder={String(fallback)}
      onChange={({ target }) => onChange(target.value === "" ? undefined : target.valueAsNumber)}
    />
  );
}
