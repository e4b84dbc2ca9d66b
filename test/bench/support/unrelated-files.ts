const SAMPLES: [ending: string, text: (name: string) => string][] = [
  [
    "yml",
    (name) =>
      `- name: Write the settings of ${name}\n  copy:\n    dest: /etc/${name}/config.yaml\n    content: |\n      port: {{ port }}\n`,
  ],
  [
    "sh",
    (name) => `cat > "$dir/config.yaml" <<EOF\nport: $PORT\nEOF\ndocker run -d --name ${name} \\\n  ${name}:1.4\n`,
  ],
  [
    "md",
    (name) =>
      `Start ${name}, then open it in a browser.\n\n\`\`\`sh\ndocker compose up -d\n\`\`\`\n\n\`\`\`yaml\nport: 80\n\`\`\`\n`,
  ],
  [
    "yaml",
    (name) => `---\napiVersion: v1\nkind: Service\nmetadata:\n  name: ${name}\nspec:\n  ports:\n    - port: 80\n`,
  ],
];

/** Playbooks, scripts, documents and manifests of about 2 kB, in 100 folders. Three of the four hold other texts. */
export function unrelatedFiles(count: number) {
  const files: Record<string, string> = {};
  for (let index = 0; index < count; index++) {
    const [ending, text] = SAMPLES[index % SAMPLES.length];
    files[`part-${Math.floor((100 * index) / count)}/${index}.${ending}`] = text(`shop-${index}`).repeat(20);
  }
  return files;
}
