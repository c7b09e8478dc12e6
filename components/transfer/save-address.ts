/** Downloads what is at the address. Without a name, the file has the one that the server gives it. */
export function saveAddress(address: string, name = ""): void {
  const link = document.createElement("a");
  link.href = address;
  link.download = name;
  link.click();
}
